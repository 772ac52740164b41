import type { ReactElement, SyntheticEvent } from 'react';
import type { Settings } from '@/core/operations/settings';
import { useSettings } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Field, Input } from '@/kit/field';
import { t } from '@/kit/i18n';
import { Section } from '@/kit/page';
import { Loading } from '@/kit/states';
import { showToast } from '@/kit/toasts';
import { SaveRow } from '@/kit/typed/notices';
import { useTyped } from '@/kit/typed/use-typed';
import { useTask } from '@/kit/use-task';
import { Hosts } from './hosts';

function Identity({ settings, onSaved }: { settings: Settings; onSaved: () => unknown }): ReactElement {
  const typed = useTyped('settings:git', { name: settings.gitName ?? '', email: settings.gitEmail ?? '' });
  const [busy, start] = useTask();
  function save(event: SyntheticEvent): void {
    event.preventDefault();
    start(async () => (await typed.save(() => invoke('set_git_identity', typed.values))) && onSaved());
  }
  return (
    <form className="space-y-4" onSubmit={save}>
      <p className="text-muted">{t('git.identityHint')}</p>
      <Field label={t('git.name')}>
        <Input {...typed.bind('name')} />
      </Field>
      <Field label={t('git.email')}>
        <Input inputMode="email" {...typed.bind('email')} />
      </Field>
      <SaveRow typed={typed} busy={busy} />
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
