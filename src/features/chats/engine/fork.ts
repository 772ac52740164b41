import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { readSince } from '@/core/chat/transcript';
import { chatInput } from '@/core/operations/inputs';
import { defineUserOperation } from '@/core/operations/operation';
import type { Store } from '@/store/store';
import type { Fork } from '@/store/table';

async function forkTables(store: Store, fork: Fork): Promise<void> {
  const { db } = store;
  for (const { name, fork: rule } of (await db.declarations()).values()) {
    if (typeof rule === 'function') await rule(store, fork);
    if (rule !== 'copy') continue;
    const rows = await db.table(name).where('chatId').equals(fork.sourceId).toArray();
    await db.table(name).bulkAdd(rows.map((row) => ({ ...row, chatId: fork.chatId })));
  }
}

export const forkChat = defineUserOperation({
  name: 'fork_chat',
  description: 'Copy a chat, up to an entry or whole, into a new one with the same folders. Returns its id.',
  input: chatInput.extend({
    entry_id: z.string().optional(),
    title: z.string().trim().min(1).max(300).optional(),
  }),
  risk: 'record',
  atomic: true,
  async run({ chat_id: sourceId, entry_id: entryId, title }, context) {
    const { db, now, newId } = context;
    const source = await db.chats.get(sourceId);
    const path = await readSince(db, entryId ?? source?.leafId ?? null, () => false);
    // A step whose calls are still open stays behind, or they would run twice.
    const steps = path.filter(({ calls }) => calls.every(({ state }) => state.status === 'done'));
    if (!source || steps[0]?.entry.chatId !== sourceId)
      throw new DeskhandError('chat_empty', 'This chat has no messages yet.');

    const chatId = newId();
    const last = steps.at(-1)?.entry ?? steps[0].entry;
    const ids = new Map(steps.map(({ entry }) => [entry.id, newId()]));
    const { parentId: _parent, capStart: _capStart, branchPoints: _branchPoints, ...shared } = source;
    await db.chats.add({
      ...shared,
      id: chatId,
      title: title ?? source.title,
      wantsTitle: 0,
      leafId: ids.get(last.id) ?? null,
      pinned: false,
      archived: false,
      createdAt: now(),
      activeAt: now(),
      updatedAt: now(),
    });
    // A fork from an earlier step knows nothing that came after the step's first successor was made.
    const successors = await db.entries.where({ chatId: sourceId, depth: last.depth + 1 }).toArray();
    const later = last.id === source.leafId ? [] : successors.filter(({ parentId }) => parentId === last.id);
    const until = Math.min(...later.map(({ createdAt }) => createdAt));
    await forkTables(context, { sourceId, chatId, until, turnIds: ids });
    return chatId;
  },
});
