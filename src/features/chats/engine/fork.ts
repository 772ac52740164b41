import { z } from 'zod';
import { DeskhandError, found } from '@/base/errors';
import type { Entry } from '@/core/chat/records';
import { readSince } from '@/core/chat/transcript';
import { chatInput } from '@/core/operations/inputs';
import { defineUserOperation } from '@/core/operations/operation';
import { forkFiles } from '@/core/workspace/fork';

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
    const ids = new Map(steps.map(({ entry }) => [entry.id, newId()]));
    // What briefs a turn comes before its message, and must not bring along the files of a turn that is left out.
    const turnIds = new Map(ids);
    const copyOf = (id: string): string => ids.get(id) ?? found(ids.set(id, newId()).get(id), 'entry');
    const entries = steps.map(({ entry }): Entry => ({
      ...entry,
      id: copyOf(entry.id),
      chatId,
      parentId: entry.parentId && copyOf(entry.parentId),
      turnId: copyOf(entry.turnId),
    }));
    await db.entries.bulkAdd(entries);
    await db.calls.bulkAdd(
      steps
        .flatMap(({ calls }) => calls)
        .map((call) => ({ ...call, id: newId(), chatId, entryId: copyOf(call.entryId) })),
    );
    const images = await db.images.where({ chatId: sourceId, sent: 1 }).toArray();
    await db.images.bulkAdd(images.map((image) => ({ ...image, chatId })));
    const grants = await db.grants.where({ scope: sourceId }).toArray();
    await db.grants.bulkAdd(grants.map((grant) => ({ ...grant, scope: chatId, updatedAt: now() })));
    const { parentId: _parent, capStart: _capStart, branchPoints: _branchPoints, ...shared } = source;
    await db.chats.add({
      ...shared,
      id: chatId,
      title: title ?? source.title,
      wantsTitle: 0,
      leafId: entries.at(-1)?.id ?? null,
      pinned: false,
      archived: false,
      createdAt: now(),
      activeAt: now(),
      updatedAt: now(),
    });
    // A fork from an earlier step knows nothing that came after the step's first successor was made.
    const last = steps.at(-1)?.entry ?? steps[0].entry;
    const successors = await db.entries.where({ chatId: sourceId, depth: last.depth + 1 }).toArray();
    const later = last.id === source.leafId ? [] : successors.filter(({ parentId }) => parentId === last.id);
    const until = Math.min(...later.map(({ createdAt }) => createdAt));
    await forkFiles(context, { sourceId, chatId, until, turnIds });
    return chatId;
  },
});
