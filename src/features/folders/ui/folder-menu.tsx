import { useLiveQuery } from 'dexie-react-hooks';
import {
  Download,
  Folder,
  FolderInput,
  FolderLock,
  FolderOpen,
  FolderPen,
  Globe,
  Sparkles,
} from 'lucide-react';
import { useEffect, type ReactElement } from 'react';
import type { Mount } from '@/core/workspace/disk/grants';
import { ALWAYS } from '@/core/workspace/records';
import { act, attempt } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import {
  canPickFolders,
  createSample,
  downloadFolder,
  importFolder,
  pickFolder,
  reopenFolder,
} from '@/kit/folders/access';
import { setWorkingFolder, switchToFolder, useArrivals, useWorkingMount } from '@/kit/folders/working-folder';
import { t } from '@/kit/i18n';
import { Menu, MenuItem, MenuSeparator } from '@/kit/menu';
import { Spinner } from '@/kit/states';

/** Someone who only passes through a chat does not have its folder read. */
const READ_AHEAD_AFTER_MS = 300;

function AccessItems({
  chatId,
  mount: { folder, writable },
}: {
  chatId: string;
  mount: Mount;
}): ReactElement {
  const standing = useLiveQuery(() => db.grants.get([folder.id, ALWAYS]), [folder.id]);
  return (
    <>
      <MenuSeparator />
      <MenuItem
        icon={writable ? FolderLock : FolderPen}
        label={t(writable ? 'folders.makeReadOnly' : 'folders.makeWritable')}
        onClick={() => setWorkingFolder(chatId, reopenFolder(folder.id, !writable))}
      />
      {!standing && (
        <MenuItem
          icon={Globe}
          label={t('folders.grantAlways')}
          onClick={() => act('grant_folder', { folder_id: folder.id, scope: ALWAYS, writable })}
        />
      )}
      {!folder.handle && (
        <MenuItem
          icon={Download}
          label={t('folders.download')}
          onClick={() => attempt(() => downloadFolder(folder.id))}
        />
      )}
    </>
  );
}

/** Shows the chat's working folder, and changes it. */
export function FolderMenu({ chatId }: { chatId: string }): ReactElement {
  const mount = useWorkingMount(chatId);
  const arriving = useArrivals((arrivals) => arrivals[chatId] !== undefined);
  const folders = useLiveQuery(() => db.folders.orderBy('name').toArray());
  const folderId = mount?.folder.id;
  useEffect(() => {
    if (!folderId) return undefined;
    // Whatever goes wrong here, the first search meets too, and reports.
    const start = (): void => void invoke('read_folder_ahead', { chat_id: chatId }).catch(() => {});
    const timer = setTimeout(start, READ_AHEAD_AFTER_MS);
    return () => clearTimeout(timer);
  }, [chatId, folderId]);
  const trigger = (
    <Button variant="ghost" title={t('folders.working')} className="min-w-0">
      {arriving ? <Spinner /> : mount?.writable === false ? <FolderLock /> : <Folder />}
      <span className="truncate">{mount?.folder.name ?? t('folders.noneChosen')}</span>
    </Button>
  );
  return (
    <Menu trigger={trigger} side="top">
      {folders?.map(({ id, name, handle }) => (
        <MenuItem
          key={id}
          icon={Folder}
          label={name}
          hint={handle ? undefined : t('folders.inBrowser')}
          checked={id === mount?.folder.id}
          onClick={() => switchToFolder(chatId, id)}
        />
      ))}
      <MenuSeparator />
      {canPickFolders && (
        <MenuItem
          icon={FolderOpen}
          label={t('folders.open')}
          onClick={() => setWorkingFolder(chatId, pickFolder(true))}
        />
      )}
      <MenuItem
        icon={FolderInput}
        label={t('folders.import')}
        hint={t('folders.importHint')}
        onClick={() => setWorkingFolder(chatId, importFolder())}
      />
      <MenuItem
        icon={Sparkles}
        label={t('folders.sample')}
        onClick={() => setWorkingFolder(chatId, createSample())}
      />
      {mount && <AccessItems chatId={chatId} mount={mount} />}
    </Menu>
  );
}
