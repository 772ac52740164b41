import { useLiveQuery } from 'dexie-react-hooks';
import { useState, type ReactElement } from 'react';
import { mountOf } from '@/base/paths';
import type { Call } from '@/core/chat/records';
import { ALWAYS } from '@/core/workspace/records';
import { Button } from '@/kit/button';
import { decide } from '@/kit/calls/decide';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Checkbox } from '@/kit/field';
import { chooseFolder, reopenFolder } from '@/kit/folders/access';
import { t } from '@/kit/i18n';
import { useTask } from '@/kit/use-task';

/** The agent named a path outside its grants. A folder that Deskhand knows needs no picker. */
export function FolderRequest({
  call,
  path,
  write,
}: {
  call: Call;
  path: string;
  write: boolean;
}): ReactElement {
  const [writable, setWritable] = useState(write || !path.startsWith('/'));
  const [busy, start] = useTask();
  const known = useLiveQuery(
    async () => (path.startsWith('/') && (await db.folders.get({ name: mountOf(path) }))) || null,
    [path],
  );
  const disabled = busy || known === undefined;

  async function grant(scope: string): Promise<void> {
    const chosen = await (known ? reopenFolder(known.id, writable) : chooseFolder(writable));
    if (!chosen) return;
    await invoke('grant_folder', {
      folder_id: chosen.folderId,
      writable: writable && chosen.writable,
      scope,
      chat_id: call.chatId,
      call_id: call.id,
    });
  }

  return (
    <>
      <p className="wrap-anywhere">
        {known ? t('folders.requestKnown', { path, folder: known.name }) : t('folders.request', { path })}
      </p>
      <div className="flex flex-wrap items-center gap-2">
        <Button variant="primary" disabled={disabled} onClick={() => start(() => grant(call.chatId))}>
          {t('folders.allowChat')}
        </Button>
        <Button disabled={disabled} onClick={() => start(() => grant(ALWAYS))}>
          {t('folders.allowAlways')}
        </Button>
        <Button disabled={disabled} onClick={() => start(() => decide([call], 'reject'))}>
          {t('folders.deny')}
        </Button>
        <span className="flex-1" />
        <Checkbox
          label={t('folders.allowChanges')}
          checked={writable}
          onChange={({ target }) => setWritable(target.checked)}
        />
      </div>
    </>
  );
}
