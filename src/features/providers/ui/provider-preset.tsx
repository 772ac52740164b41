import { LogIn } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useNavigate } from 'react-router';
import { PRESETS, type Preset } from '@/core/models/presets';
import { attempt } from '@/kit/attempt';
import { Button, buttonClass } from '@/kit/button';
import { Field, Select } from '@/kit/field';
import { isStringKey, t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { startSignIn } from './provider-sign-in';

/** Each preset's form has an address of its own, `new-<id>`. */
export function PresetSelect({ preset }: { preset?: Preset }): ReactElement {
  const navigate = useNavigate();
  return (
    <Field label={t('providers.preset')}>
      <Select
        className="w-full"
        value={preset?.id ?? ''}
        options={['', ...PRESETS.map(({ id }) => id)]}
        labelOf={(id) => PRESETS.find((known) => known.id === id)?.name ?? t('providers.custom')}
        onChange={(id) => navigate(`/settings/providers/new${id && `-${id}`}`, { replace: true })}
      />
    </Field>
  );
}

/** What to know about this provider before trying it, and the way on. */
export function PresetNotice({
  preset,
  baseUrl,
  providerId,
}: {
  preset: Preset;
  baseUrl: string;
  providerId?: string;
}): ReactElement | null {
  if (preset.id === 'openrouter') {
    return (
      <Notice tone="accent" text={t('providers.signInHint')}>
        <Button icon={LogIn} onClick={() => attempt(() => startSignIn(baseUrl.trim(), providerId))}>
          {t('providers.signIn')}
        </Button>
      </Notice>
    );
  }
  const hint = `preset.hint.${preset.id}`;
  if (!isStringKey(hint)) return null;
  const mayRefuse = preset.browser === 'refuses' || preset.browser === 'doubtful';
  return (
    <Notice tone={mayRefuse ? 'warn' : 'plain'} text={t(hint, { origin: location.origin })}>
      {mayRefuse && (
        <Link to="/settings/providers/new-openrouter" className={buttonClass()}>
          {t('providers.useOpenRouter')}
        </Link>
      )}
    </Notice>
  );
}
