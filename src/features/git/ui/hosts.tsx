import { useLiveQuery } from 'dexie-react-hooks';
import { Pencil, Plus, Trash2 } from 'lucide-react';
import { useState, type ReactElement, type SyntheticEvent } from 'react';
import { HOST_KINDS, kindOfHost, type GitHost, type HostKind } from '@/features/git/contract';
import { act } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Field, Input, Select } from '@/kit/field';
import { t } from '@/kit/i18n';
import { Rows, Section } from '@/kit/page';
import { showToast } from '@/kit/toasts';
import { useTask } from '@/kit/use-task';

interface HostFormProps extends Partial<GitHost> {
  onSaved: () => unknown;
  onCancel?: () => void;
}

export function HostForm({ origin, onSaved, onCancel, ...stored }: HostFormProps): ReactElement {
  const [url, setUrl] = useState(origin ?? 'https://github.com');
  const [picked, setPicked] = useState<HostKind | undefined>(stored.kind);
  const [user, setUser] = useState(stored.user ?? '');
  const [token, setToken] = useState('');
  const [busy, start] = useTask();
  const known = URL.canParse(url) ? kindOfHost(new URL(url).origin) : 'git';
  const kind = picked ?? (known === 'git' ? 'gitea' : known);
  function save(event: SyntheticEvent): void {
    event.preventDefault();
    start(() => invoke('save_git_host', { url, kind, user, token: token || undefined }).then(onSaved));
  }
  return (
    <form aria-label={t('git.host.add')} className="space-y-4" onSubmit={save}>
      <Field label={t('git.host.address')}>
        <Input
          type="url"
          required
          readOnly={Boolean(origin)}
          value={url}
          onChange={({ target }) => setUrl(target.value)}
        />
      </Field>
      <Field label={t('git.host.kind')}>
        <Select
          value={kind}
          options={HOST_KINDS}
          labelOf={(one) => t(`git.host.kind.${one}`)}
          onChange={setPicked}
        />
      </Field>
      {kind === 'git' && (
        <Field label={t('git.host.user')}>
          <Input placeholder="git" value={user} onChange={({ target }) => setUser(target.value)} />
        </Field>
      )}
      <Field label={t('git.host.token')} hint={t(`git.host.hint.${kind}`)}>
        <Input
          type="password"
          autoComplete="off"
          required={!stored.kind}
          placeholder={stored.kind && t('git.host.kept')}
          value={token}
          onChange={({ target }) => setToken(target.value)}
        />
      </Field>
      <div className="flex gap-2">
        <Button type="submit" variant="primary" disabled={busy}>
          {t('git.host.save')}
        </Button>
        {onCancel && <Button onClick={onCancel}>{t('common.cancel')}</Button>}
      </div>
    </form>
  );
}

export function Hosts(): ReactElement {
  const hosts = useLiveQuery(() => db.gitHosts.toArray());
  const [edited, setEdited] = useState<Partial<GitHost> | null>(null);
  const add = (
    <Button icon={Plus} onClick={() => setEdited({})}>
      {t('git.host.add')}
    </Button>
  );
  function saved(): void {
    setEdited(null);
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
              onClick={() => setEdited(host)}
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
          <HostForm key={edited.origin} {...edited} onSaved={saved} onCancel={() => setEdited(null)} />
        </div>
      )}
    </Section>
  );
}
