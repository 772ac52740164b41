import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import { act, attempt } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Input } from '@/kit/field';
import { t } from '@/kit/i18n';
import { useUnsent } from '@/kit/typed/use-unsent';

/** The hidden files of one folder that the agent may use all the same. */
export function AllowedFiles({ folderId }: { folderId: string }): ReactElement {
  const files = useLiveQuery(
    () => db.allowedFiles.filter((file) => file.folderId === folderId).toArray(),
    [folderId],
  );
  const { text: typed, setText: setTyped } = useUnsent(`${folderId}:allow`);
  async function allow(): Promise<void> {
    await invoke('allow_file', { folder_id: folderId, path: typed });
    setTyped('');
  }
  return (
    <div role="group" aria-label={t('allowed.title')} className="flex flex-col gap-1.5 border-t px-3 py-2.5">
      <h3 className="font-medium">{t('allowed.title')}</h3>
      <p className="text-xs text-muted">{t('allowed.hint')}</p>
      <ul className="max-h-64 overflow-y-auto empty:hidden">
        {files?.map(({ path }) => (
          <li key={path} className="flex items-center gap-2">
            <span className="min-w-0 flex-1 truncate font-mono text-xs">{path}</span>
            <Button variant="ghost" onClick={() => act('hide_file', { folder_id: folderId, path })}>
              {t('allowed.hide')}
            </Button>
          </li>
        ))}
      </ul>
      <form
        className="flex items-center gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          void attempt(allow);
        }}
      >
        <Input
          aria-label={t('allowed.path')}
          placeholder={t('allowed.path')}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Button type="submit" disabled={!typed.trim()}>
          {t('allowed.add')}
        </Button>
      </form>
    </div>
  );
}
