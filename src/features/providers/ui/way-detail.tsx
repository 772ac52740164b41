import { LogIn } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { found } from '@/base/errors';
import { PRESETS } from '@/core/models/presets';
import { attempt } from '@/kit/attempt';
import { Button, buttonClass } from '@/kit/button';
import { t } from '@/kit/i18n';
import { Slot } from '@/kit/slots';
import type { Way } from './model-ways';
import { startSignIn } from './provider-sign-in';

async function signIn(): Promise<void> {
  const preset = PRESETS.find(({ id }) => id === 'openrouter');
  await startSignIn(found(preset, 'preset').baseUrl);
}

/** Saving the first model in a provider's form leads back here. */
export function WayDetail({ way }: { way: Way }): ReactElement {
  if (way === 'device') return <Slot of="providers.device" />;
  return (
    <div className="space-y-3">
      <p className="text-muted">{t(`first.way.${way}.text`)}</p>
      {way === 'signIn' ? (
        <Button variant="primary" icon={LogIn} onClick={() => attempt(signIn)}>
          {t('providers.signIn')}
        </Button>
      ) : (
        <div className="flex flex-wrap gap-1.5">
          {PRESETS.filter(({ local }) => Boolean(local) === (way === 'server')).map(({ id, name }) => (
            <Link key={id} to={`/settings/providers/new-${id}`} className={buttonClass()}>
              {name}
            </Link>
          ))}
          <Link to="/settings/providers/new" className={buttonClass('ghost')}>
            {t('first.other')}
          </Link>
        </div>
      )}
    </div>
  );
}
