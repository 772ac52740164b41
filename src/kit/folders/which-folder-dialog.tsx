import { useLiveQuery } from 'dexie-react-hooks';
import { Folder, FolderSearch } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { toFailure, type Failure } from '@/base/errors';
import { mountsOf } from '@/core/workspace/disk/grants';
import { OWN_FILES } from '@/core/workspace/records';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { Dialog } from '@/kit/dialog';
import { invoke } from '@/kit/engine';
import { describeFailure, t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { adoptFolder, canPickFolders, pickDirectory, reopenFolder } from './access';

interface Props {
  failure: Failure;
  onAnswer?: () => void;
  onClose: () => void;
}

/** Asks which folder a chat's changes belong to. A name alone never decides that. */
export function WhichFolderDialog({ failure, onAnswer, onClose }: Props): ReactElement {
  const [identity, name, chatId] = ['identity', 'folder', 'chat'].map((key) =>
    String(failure.details?.[key] ?? ''),
  ) as [string, string, string];
  const isMissing = failure.code === 'folder_missing';
  const [problem, setProblem] = useState<Failure>();
  const folders = useLiveQuery(() => db.folders.orderBy('name').toArray(), [], []);

  async function identify(folderId: string): Promise<void> {
    await reopenFolder(folderId, true);
    const isMounted = (await mountsOf(db, chatId)).some(({ folder }) => folder.id === folderId);
    if (chatId && chatId !== OWN_FILES && !isMounted)
      await invoke('grant_folder', { folder_id: folderId, scope: chatId, chat_id: chatId, writable: true });
    await invoke('identify_folder', { identity, folder_id: folderId });
  }

  async function pick(): Promise<boolean> {
    const handle = await pickDirectory(true);
    if (!handle) return false;
    const folderId = isMissing
      ? await invoke('locate_folder', { folder_id: identity, handle })
      : (await adoptFolder(handle, true)).folderId;
    if (folderId !== identity) await identify(folderId);
    return true;
  }

  function answer(work: Promise<boolean | void>): void {
    work.then(
      (answered) => {
        if (answered === false) return;
        onClose();
        onAnswer?.();
      },
      (error: unknown) => setProblem(toFailure(error)),
    );
  }

  return (
    <Dialog
      title={t(isMissing ? 'folders.whereIs' : 'folders.whichIs', { folder: name })}
      actions={<Button onClick={onClose}>{t('common.cancel')}</Button>}
      onClose={onClose}
    >
      <p className="text-muted">{t(isMissing ? 'folders.whereIsText' : 'folders.whichIsText')}</p>
      <div className="grid gap-1.5 *:justify-start">
        {folders
          .filter(({ id }) => !isMissing || id !== identity)
          .map((folder) => (
            <Button key={folder.id} icon={Folder} onClick={() => answer(identify(folder.id))}>
              <span className="truncate">{t('folders.itIs', { folder: folder.name })}</span>
            </Button>
          ))}
        {canPickFolders && (
          <Button icon={FolderSearch} onClick={() => answer(pick())}>
            {t('folders.pickIt')}
          </Button>
        )}
      </div>
      {problem && <Notice tone="bad" text={describeFailure(problem)} />}
    </Dialog>
  );
}
