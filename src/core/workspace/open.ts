import { found } from '@/base/errors';
import { rootChatId } from '@/core/chat/family';
import type { FileStore } from './disk/disk';
import { isAtHome } from './disk/folder-ids';
import { mountsOf } from './disk/grants';
import { draftOf } from './draft/drafts';
import { recognise } from './identity';
import { OWN_FILES } from './records';
import type { Workspace } from './workspace';

/** The code of a workspace loads on first use, so call this outside transactions. */
export async function openWorkspace(
  store: FileStore,
  chatId: string,
  { withDraft = true } = {},
): Promise<Workspace> {
  const { db } = store;
  const [chat, mounts, draft, lent] = await Promise.all([
    rootChatId(db, chatId).then((id) => db.chats.get(id)),
    mountsOf(db, chatId),
    withDraft ? draftOf(db, chatId) : [],
    withDraft ? Promise.all(store.hooks.flatMap((hook) => hook.mounts?.(db, chatId) ?? [])) : [],
  ]);
  const folders = mounts.map(({ folder }) => folder);
  const stranger = draft.find((file) => !isAtHome(folders, file));
  if (stranger && (await recognise(store, chatId, stranger.folderId))) return openWorkspace(store, chatId);
  const { workingFolderId, mode } =
    chatId === OWN_FILES ? { workingFolderId: null, mode: 'auto' } : found(chat, 'chat');
  const working = mounts.find(({ folder }) => folder.id === workingFolderId);
  const [{ Workspace }, { openVeil }] = await Promise.all([import('./workspace'), import('./veil/veil')]);
  return new Workspace(store, {
    chatId,
    mounts: [...mounts, ...lent.flat()],
    workingDirectory: working ? `/${working.folder.name}` : null,
    readOnly: mode === 'read-only',
    veil: await openVeil(store, mounts, { forUser: chatId === OWN_FILES }),
    draft,
  });
}
