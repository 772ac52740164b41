import { useLiveQuery } from 'dexie-react-hooks';
import { Pencil, Plus, Trash2 } from 'lucide-react';
import type { ReactElement, SyntheticEvent } from 'react';
import { HOST_KINDS, kindOfHost, type GitHost } from '@/features/git/contract';
import { act } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Field, Input, Select } from '@/kit/field';
import { t } from '@/kit/i18n';
import { Rows, Section } from '@/kit/page';
import { showToast } from '@/kit/toasts';
import { ChangedMeanwhile, discardWithUndo } from '@/kit/typed/notices';
import { keyOfRow } from '@/kit/typed/store';
import { useReopenedOf, useTyped } from '@/kit/typed/use-typed';
import { useTask } from '@/kit/use-task';

interface HostFormProps extends Partial<GitHost> {
  onSaved: () => unknown;
  onCancel?: () => void;
}

/** `origin` is absent where the user is yet to type one. */
const keyOf = (origin = '', isStored = false): string =>
  isStored ? keyOfRow('gitHosts', origin) : `new-git-host:${origin}`;

export function HostForm({ origin, onSaved, onCancel, ...stored }: HostFormProps): ReactElement {
  const saved = {
    url: origin ?? 'https://github.com',
    picked: stored.kind,
    user: stored.user ?? '',
    token: '',
  };
  const typed = useTyped(keyOf(origin, Boolean(stored.kind)), saved, { secret: ['token'] });
  const { url, picked, user, token } = typed.values;
  const [busy, start] = useTask();
  const known = URL.canParse(url) ? kindOfHost(new URL(url).origin) : 'git';
  const kind = picked ?? (known === 'git' ? 'gitea' : known);
  function save(event: SyntheticEvent): void {
    event.preventDefault();
    const input = { url, kind, user, token: token || undefined };
    start(async () => (await typed.save(() => invoke('save_git_host', input))) && onSaved());
  }
  return (
    <form aria-label={t('git.host.add')} className="space-y-4" onSubmit={save}>
      <Field label={t('git.host.address')}>
        <Input type="url" required readOnly={Boolean(origin)} {...typed.bind('url')} />
      </Field>
      <Field label={t('git.host.kind')}>
        <Select
          value={kind}
          options={HOST_KINDS}
          labelOf={(one) => t(`git.host.kind.${one}`)}
          onChange={(next) => typed.set({ picked: next })}
        />
      </Field>
      {kind === 'git' && (
        <Field label={t('git.host.user')}>
          <Input placeholder="git" {...typed.bind('user')} />
        </Field>
      )}
      <Field label={t('git.host.token')} hint={t(`git.host.hint.${kind}`)}>
        <Input
          type="password"
          autoComplete="off"
          required={!stored.kind}
          placeholder={stored.kind && t('git.host.kept')}
          {...typed.bind('token')}
        />
      </Field>
      <ChangedMeanwhile typed={typed} />
      <div className="flex gap-2">
        <Button type="submit" variant="primary" disabled={busy}>
          {t('git.host.save')}
        </Button>
        {onCancel && (
          <Button onClick={() => (discardWithUndo(typed), onCancel())}>{t('common.cancel')}</Button>
        )}
      </div>
    </form>
  );
}

export function Hosts(): ReactElement {
  const hosts = useLiveQuery(() => db.gitHosts.toArray());
  const forms = new Map<string, Partial<GitHost>>([
    [keyOf(), {}],
    ...(hosts ?? []).map((host) => [keyOf(host.origin, true), host] as const),
  ]);
  const [open, setOpen] = useReopenedOf([...forms.keys()]);
  const edited = forms.get(open ?? '');
  const add = (
    <Button icon={Plus} onClick={() => setOpen(keyOf())}>
      {t('git.host.add')}
    </Button>
  );
  function saved(): void {
    setOpen(null);
    showToast({ text: t('git.host.saved') });
  }
  return (
    <Section title={t('git.hosts')} hint={t('git.hostsHint')} actions={add}>
      <Rows items={hosts ?? []} empty={hosts && !edited ? t('git.host.none') : undefined}>
        {(host) => (
          <li key={host.origin} className="flex min-h-10 items-center gap-2 px-3">
            <span className="min-w-0 flex-1 truncate">{host.origin}</span>
            <span className="text-muted">{t(`git.host.kind.${host.kind}`)}</span>
            <IconButton
              icon={Pencil}
              label={t('git.host.edit', { origin: host.origin })}
              onClick={() => setOpen(keyOf(host.origin, true))}
            />
            <IconButton
              icon={Trash2}
              label={t('git.host.remove', { origin: host.origin })}
              onClick={() => act('remove_git_host', { url: host.origin })}
            />
          </li>
        )}
      </Rows>
      {edited && (
        <div className="rounded-lg border p-3">
          <HostForm key={edited.origin} {...edited} onSaved={saved} onCancel={() => setOpen(null)} />
        </div>
      )}
    </Section>
  );
}
