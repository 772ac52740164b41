import { z } from 'zod';
import { found } from '@/base/errors';
import { setState } from '@/core/agent/call-state';
import { takeOverTurn, wake, wakeIfWaiting } from '@/core/agent/runs';
import { saveChat } from '@/core/chat/chats';
import { rootChatId } from '@/core/chat/family';
import { openCalls, subjectOf } from '@/core/chat/transcript';
import { directoryInput } from '@/core/operations/inputs';
import { defineUserOperation } from '@/core/operations/operation';
import { mountsOf } from '@/core/workspace/disk/grants';
import { recoverChanges } from '@/core/workspace/journal/journal';
import { ALWAYS } from '@/core/workspace/records';
import { atomically } from '@/store/db';
import type { Store } from '@/store/store';
import { createSampleFolder, importFolder, zipFolder } from './browser-folders';
import { COPIES_LOCK, forget } from './forget';
import { identifyFolder, locateFolder } from './identify';
import { registerFolder } from './known-folders';

const folderInput = z.object({ folder_id: z.string() });
const scopeInput = z.union([z.literal(ALWAYS), z.uuid()]).describe(`A chat's id, or "${ALWAYS}"`);

const addFolder = defineUserOperation({
  name: 'add_folder',
  description: 'Record a directory that the user picked or dropped. It gives no access until it is granted.',
  input: z.object({
    handle: directoryInput,
  }),
  risk: 'record',
  run: async ({ handle }, context) => (await registerFolder(context, handle.name, handle)).id,
});

/** Runs the calls that wait for a folder again. `answered` was asked about, and so will not ask twice. */
async function retryFolderCalls(store: Store, chatId: string, answered?: string): Promise<void> {
  if (answered) await takeOverTurn(store, chatId);
  for (const call of await openCalls(store.db, chatId)) {
    if (call.state.status !== 'needs-folder') continue;
    const subject = subjectOf(call);
    if (call.id === answered && subject)
      await store.db.calls.update(call.id, { decision: { verdict: 'approve', subject } });
    await setState(store, call, { status: 'pending' });
  }
  await wakeIfWaiting(store, chatId);
}

const grantFolder = defineUserOperation({
  name: 'grant_folder',
  description: 'Let one chat, or every chat, use a folder.',
  input: folderInput.extend({
    scope: scopeInput,
    writable: z.boolean(),
    chat_id: z.uuid().optional().describe('The chat in which it is granted'),
    working: z.boolean().default(false).describe("Make it that chat's working folder even if it has one"),
    call_id: z.string().optional().describe('The call that asked for it'),
  }),
  risk: 'record',
  atomic: true,
  async run({ folder_id: folderId, scope, writable, chat_id: chatId, working, call_id: callId }, context) {
    const { db } = context;
    found(await db.folders.get(folderId), 'folder');
    // A sub-agent has no grants or working folder but those of the chat that it works for.
    await db.grants.put({ folderId, scope: await rootChatId(db, scope), writable, updatedAt: context.now() });
    if (!chatId) return;
    const rootId = await rootChatId(db, chatId);
    const { workingFolderId } = await saveChat(context, rootId);
    const hasOne = (await mountsOf(db, chatId)).some(({ folder }) => folder.id === workingFolderId);
    if (working || !hasOne) await saveChat(context, rootId, { workingFolderId: folderId });
    await retryFolderCalls(context, chatId, callId);
  },
});

const revokeGrant = defineUserOperation({
  name: 'revoke_grant',
  description: 'Take back a grant. It holds from the next call on, also for changes that wait for approval.',
  input: folderInput.extend({ scope: scopeInput }),
  risk: 'record',
  atomic: true,
  async run({ folder_id: folderId, scope }, { db }) {
    await db.grants.delete([folderId, scope]);
    if ((await db.grants.where({ folderId }).count()) === 0)
      await db.searchFilters.where({ folderId }).delete();
  },
});

const readFolderAhead = defineUserOperation({
  name: 'read_folder_ahead',
  description: "Start to read a chat's working folder in the background, so that its first search is quick.",
  input: z.object({ chat_id: z.uuid() }),
  risk: 'read',
  needs: ['search'],
  run: async ({ chat_id: chatId }, { searcher }) => searcher.readAhead(chatId),
});

const forgetFolder = defineUserOperation({
  name: 'forget_folder',
  description: 'Forget a folder with its grants, drafts and undo history. One in browser storage is erased.',
  input: folderInput,
  risk: 'destructive',
  run: ({ folder_id: id }, context) =>
    context.withLock(COPIES_LOCK, async () =>
      forget(context, found(await context.db.folders.get(id), 'folder')),
    ),
});

const reconnectFolder = defineUserOperation({
  name: 'reconnect_folder',
  description:
    "Finish interrupted writes and go on with paused runs, once the browser allows a folder's use again.",
  input: folderInput,
  risk: 'record',
  async run({ folder_id: folderId }, context) {
    const { db } = context;
    const { name } = found(await db.folders.get(folderId), 'folder');
    await recoverChanges(context);
    await atomically(db, async () => {
      for (const { chatId, state } of await db.runs.where('state.status').equals('paused').toArray()) {
        if ('folder' in state && state.folder === name) await wake(context, chatId);
      }
    });
  },
});

export const folderOperations = [
  addFolder,
  grantFolder,
  revokeGrant,
  forgetFolder,
  reconnectFolder,
  identifyFolder,
  locateFolder,
  readFolderAhead,
  importFolder,
  createSampleFolder,
  zipFolder,
] as const;
