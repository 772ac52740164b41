import { useState, type ReactElement, type SyntheticEvent } from 'react';
import type { Settings } from '@/core/operations/settings';
import { Button } from '@/kit/button';
import { useSettings } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Field, Input } from '@/kit/field';
import { t } from '@/kit/i18n';
import { Section } from '@/kit/page';
import { Loading } from '@/kit/states';
import { showToast } from '@/kit/toasts';
import { useTask } from '@/kit/use-task';
import { Hosts } from './hosts';

function Identity({ settings, onSaved }: { settings: Settings; onSaved: () => unknown }): ReactElement {
  const [name, setName] = useState(settings.gitName ?? '');
  const [email, setEmail] = useState(settings.gitEmail ?? '');
  const [busy, start] = useTask();
  function save(event: SyntheticEvent): void {
    event.preventDefault();
    start(() => invoke('set_git_identity', { name, email }).then(onSaved));
  }
  return (
    <form className="space-y-4" onSubmit={save}>
      <p className="text-muted">{t('git.identityHint')}</p>
      <Field label={t('git.name')}>
        <Input value={name} onChange={({ target }) => setName(target.value)} />
      </Field>
      <Field label={t('git.email')}>
        <Input inputMode="email" value={email} onChange={({ target }) => setEmail(target.value)} />
      </Field>
      <Button type="submit" disabled={busy}>
        {t('files.save')}
      </Button>
    </form>
  );
}

export function IdentityForm({ onSaved }: { onSaved: () => unknown }): ReactElement {
  const settings = useSettings();
  return settings ? <Identity settings={settings} onSaved={onSaved} /> : <Loading />;
}

export function GitPage(): ReactElement {
  return (
    <>
      <Section title={t('git.author')}>
        <IdentityForm onSaved={() => showToast({ text: t('git.identitySaved') })} />
      </Section>
      <Hosts />
    </>
  );
}
