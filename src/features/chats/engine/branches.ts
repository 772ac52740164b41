import { z } from 'zod';
import { DeskhandError, found } from '@/base/errors';
import { postNote } from '@/core/agent/inbox';
import { wake } from '@/core/agent/runs';
import { endBelow } from '@/core/chat/branch-end';
import { saveChat } from '@/core/chat/chats';
import type { Entry } from '@/core/chat/records';
import { openCalls } from '@/core/chat/transcript';
import { chatInput } from '@/core/operations/inputs';
import { defineUserOperation } from '@/core/operations/operation';
import { cutAt, discard } from '@/core/workspace/draft/discards';
import { trailsOf } from '@/core/workspace/draft/drafts';
import { forgotten, seenAsOf } from '@/core/workspace/draft/seen';
import { endOf } from '@/core/workspace/draft/strokes';
import { FILES_MOVED, someOf } from '@/core/workspace/journal/notes';
import type { Store } from '@/store/store';
import { forkChat } from './fork';
import { offerTurn } from './turn-taking';

const entryInput = chatInput.extend({ entry_id: z.string() });

async function entryOf({ db }: Store, chatId: string, id: string): Promise<Entry> {
  const entry = await db.entries.get(id);
  return found(entry?.chatId === chatId ? entry : undefined, 'message');
}

/** The runner appends below the leaf, so the leaf may move only while it rests. */
async function assertResting({ db }: Store, chatId: string): Promise<void> {
  if ((await db.runs.get(chatId))?.state.status === 'running' || (await openCalls(db, chatId)).length > 0)
    throw new DeskhandError('chat_busy', 'The agent is still at work. Stop it first.');
}

/** Nothing is deleted: the branch that is left can be returned to. */
async function moveLeaf(store: Store, chatId: string, leaf: Entry, knownUntil: number): Promise<void> {
  const { db } = store;
  await assertResting(store, chatId);
  await db.chats.update(chatId, (chat) => {
    const leftLeafId = [chat.leafId ?? '', chat.leftLeafId ?? ''].sort()[1];
    Object.assign(chat, { leafId: leaf.id, leftLeafId, updatedAt: store.now() });
  });
  await db.runs.update(chatId, { state: { status: 'idle' }, turn: null, interrupt: null });
  const changed = [
    ...(await db.changeSets.where({ chatId }).toArray()),
    ...(await db.drafts.where({ chatId }).toArray()),
  ];
  if (!changed.some(({ updatedAt }) => updatedAt > knownUntil)) return;
  const notes = await db.inbox.where({ chatId, kind: 'note' }).toArray();
  if (!notes.some(({ text }) => text === FILES_MOVED)) await postNote(store, chatId, FILES_MOVED);
}

/** Goes back to just before an entry, so that what comes next is its sibling. */
export async function leaveBranch(store: Store, chatId: string, entryId: string): Promise<void> {
  const entry = await entryOf(store, chatId, entryId);
  const parent = await entryOf(store, chatId, entry.parentId ?? '');
  await moveLeaf(store, chatId, parent, entry.createdAt);
  // What the model read or wrote on the branch that it leaves, it has not seen on the new one.
  for (const row of await store.db.seen.where({ chatId }).toArray()) {
    const known = seenAsOf(row, entry.createdAt);
    if (!known) await store.db.seen.delete([chatId, row.path]);
    else if (known.at !== row.at) await store.db.seen.put(known);
  }
  await store.db.chats.update(chatId, (chat) => {
    chat.branchPoints = [...new Set(chat.branchPoints).add(parent.id)];
  });
}

const regenerateAnswer = defineUserOperation({
  name: 'regenerate_answer',
  description: 'Ask for an answer again, on a new branch. The calls before it are not repeated.',
  input: entryInput,
  risk: 'record',
  atomic: true,
  async run({ chat_id: chatId, entry_id: entryId }, context) {
    const answer = await entryOf(context, chatId, entryId);
    const { turnId } = found(answer.kind === 'assistant' ? answer : undefined, 'answer');
    await offerTurn(context, chatId);
    await leaveBranch(context, chatId, entryId);
    await wake(context, chatId, { turn: { id: turnId, steps: 0, recent: [] } });
  },
});

const switchBranch = defineUserOperation({
  name: 'switch_branch',
  description: 'Go to the newest end of the branch that an entry is on.',
  input: entryInput,
  risk: 'record',
  atomic: true,
  async run({ chat_id: chatId, entry_id: entryId }, context) {
    const start = await entryOf(context, chatId, entryId);
    const newest = await endBelow(context.db, start);
    await moveLeaf(context, chatId, newest, newest.createdAt);
    // The record of what was read does not say on which branch, so all since they parted has to be read again.
    const partedAt = (await context.db.entries.get(start.parentId ?? ''))?.createdAt ?? 0;
    const rows = await context.db.seen.where({ chatId }).toArray();
    await context.db.seen.bulkPut(rows.filter(({ at, version }) => at > partedAt && version).map(forgotten));
  },
});

/** Takes out of the draft what was asked for from `start` on. It can be brought back, as any discard can. */
async function takeBackDrafted(store: Store, chatId: string, start: Entry): Promise<void> {
  const parts = [...(await trailsOf(store.db, chatId)).values()]
    .map((trail) => cutAt(trail, start.createdAt))
    .filter(([, later]) => later.strokes.length > 0);
  await discard(store, chatId, 'rewind', parts);
  const paths = parts.filter(([, later]) => endOf(later) !== later.before).map(([{ path }]) => path);
  if (paths.length > 0)
    await postNote(store, chatId, `The user discarded later changes to: ${someOf(paths)}`);
}

const rewindChat = defineUserOperation({
  name: 'rewind_chat',
  description:
    'Take the chat, its draft or both back to just before a message. undo_turn does that for the disk.',
  input: entryInput.extend({ messages: z.boolean(), draft: z.boolean() }),
  risk: 'record',
  atomic: true,
  async run({ chat_id: chatId, entry_id: entryId, messages, draft }, context) {
    await assertResting(context, chatId);
    const entry = await entryOf(context, chatId, entryId);
    if (draft) await takeBackDrafted(context, chatId, entry);
    if (!messages) return;
    await leaveBranch(context, chatId, entryId);
    for (const { attachmentId } of (entry.kind === 'user' && entry.mentions) || []) {
      const file = attachmentId && (await context.db.attachments.get(attachmentId));
      if (file) await context.db.attachments.add({ ...file, id: context.newId(), chatId, sent: 0 });
    }
    // Its images go back to the composer, as copies: the branch that is left keeps its own.
    for (const { id } of (entry.kind === 'user' && entry.images) || []) {
      const image = await context.db.images.get([chatId, id]);
      if (image) await context.db.images.add({ ...image, id: context.newId(), sent: 0 });
    }
    await saveChat(context, chatId, { activeAt: context.now() });
  },
});

export const branchOperations = [regenerateAnswer, switchBranch, rewindChat, forkChat] as const;
