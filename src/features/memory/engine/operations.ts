import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { clip } from '@/base/text';
import { rootChatId } from '@/core/chat/family';
import type { Situation } from '@/core/chat/records';
import { defineOperation, defineUserOperation, type FeatureHooks } from '@/core/operations/operation';
import { MEMORY_LIMITS, memoryId, type Memory } from '@/features/memory/contract';
import { inScope, projectIdOf } from '@/features/work/contract';
import { withEdit } from '@/store/edits';
import { erase } from '@/store/erase';
import type { Store } from '@/store/store';

const INDEX_LINE = 80;

const titleInput = z.string().trim().max(80).regex(/^.*$/, 'A title is one line');
const textInput = z.string().trim();

async function memoriesOf({ db }: Store, chatId: string | undefined): Promise<Memory[]> {
  return (await inScope(db, chatId, await db.memories.toArray())).filter(({ text }) => text);
}

async function memoryAt({ db }: Store, projectId: string | null, title: string): Promise<Memory> {
  const id = memoryId(projectId, title);
  return (await db.memories.get(id)) ?? { id, projectId, title, text: '', edits: {}, updatedAt: 0 };
}

function assertFits(title: string, text: string): void {
  const limit = MEMORY_LIMITS[title ? 'note' : 'core'];
  if (text.length <= limit) return;
  throw new DeskhandError(
    'memory_too_long',
    `That is over the limit of ${limit} characters. Shorten it, or move details into a note.`,
    { limit },
  );
}

async function store(context: Store, memory: Memory): Promise<void> {
  const { db, now } = context;
  const { id, projectId, title, text, proposal } = memory;
  if (!text && !proposal)
    return (await db.memories.get(id))?.text ? erase(context, { memories: [id] }) : db.memories.delete(id);
  assertFits(title, text);
  const others = await db.memories
    .filter((other) => other.projectId === projectId && other.title !== '' && other.id !== id)
    .count();
  if (title && others >= MEMORY_LIMITS.notes) {
    throw new DeskhandError(
      'memory_full',
      `There are ${MEMORY_LIMITS.notes} notes already. Extend or remove one.`,
      { limit: MEMORY_LIMITS.notes },
    );
  }
  await db.memories.put({ ...memory, edits: await withEdit(context, memory.edits), updatedAt: now() });
}

const readMemory = defineOperation({
  name: 'read_memory',
  description: 'Read a note of your long-term memory.',
  input: z.object({ title: titleInput }),
  risk: 'read',
  repeatable: true,
  reach: 'extra',
  async run({ title }, context) {
    const notes = (await memoriesOf(context, context.caller.chatId)).filter(
      (note) => note.title.toLowerCase() === title.toLowerCase(),
    );
    if (notes.length === 0)
      throw new DeskhandError('unknown_note', `There is no note "${title}".`, { title });
    return { text: notes.map(({ text }) => text).join('\n\n') };
  },
});

const proposeMemory = defineOperation({
  name: 'propose_memory',
  description:
    'Remember or forget something across chats: propose a change to your long-term memory. It counts once the user approves it.',
  input: z.object({
    text: textInput,
    title: titleInput
      .default('')
      .describe('Of a longer note. Leave out for the short core, which you always see'),
    replace: z
      .boolean()
      .default(false)
      .describe('Replace the whole text instead of adding to it. With empty text, forget it'),
    scope: z.enum(['project', 'all']).optional().describe("Default: the chat's project, if it has one"),
  }),
  risk: 'record',
  repeatable: true,
  reach: 'extra',
  atomic: true,
  async run({ text, title, replace, scope }, context) {
    const { db, caller } = context;
    const memory = await memoryAt(
      context,
      scope === 'all' ? null : await projectIdOf(db, caller.chatId),
      title,
    );
    // An addition builds on what waits, or it would push that out unseen.
    const start = memory.proposal?.text ?? memory.text;
    const proposed = replace ? text : start.includes(text) ? start : `${start}\n${text}`.trim();
    if (proposed === memory.text) return { text: 'The memory already says that.' };
    assertFits(title, proposed);
    if (
      !memory.proposal &&
      (await db.memories.filter(({ proposal }) => Boolean(proposal)).count()) >= MEMORY_LIMITS.proposals
    ) {
      throw new DeskhandError('memory_backlog', 'Too many proposals wait for the user already.');
    }
    await store(context, {
      ...memory,
      proposal: { text: proposed, chatId: caller.chatId && (await rootChatId(db, caller.chatId)) },
    });
    return { text: 'Proposed. It is not remembered unless the user approves it.' };
  },
});

const decideMemory = defineUserOperation({
  name: 'decide_memory',
  description: 'Approve or discard a proposed change to the memory.',
  input: z.object({
    id: z.string(),
    approve: z.boolean(),
    shown: z.object({ before: z.string(), after: z.string() }),
  }),
  risk: 'record',
  atomic: true,
  async run({ id, approve, shown }, context) {
    const stored = await context.db.memories.get(id);
    if (stored?.text !== shown.before || stored.proposal?.text !== shown.after) {
      throw new DeskhandError('memory_moved', 'That proposal has changed meanwhile. Look at it again.');
    }
    await store(context, { ...stored, text: approve ? shown.after : stored.text, proposal: undefined });
  },
});

/** A proposal that waits adds and removes the same lines in the user's new text, and so undoes none of their edit. */
function proposalOn(text: string, { text: old, proposal }: Memory): Memory['proposal'] {
  if (!proposal) return undefined;
  const [before = [], proposed = [], edited = []] = [old, proposal.text, text].map((one) => one.split('\n'));
  const kept = edited.filter((line) => proposed.includes(line) || !before.includes(line));
  const added = proposed.filter((line) => !before.includes(line) && !edited.includes(line));
  const merged = [...kept, ...added].join('\n').trim();
  return merged === text ? undefined : { ...proposal, text: merged };
}

const saveMemory = defineUserOperation({
  name: 'save_memory',
  description: 'Write the core memory or a note. Empty text removes it.',
  input: z.object({
    project_id: z.string().nullable(),
    title: titleInput,
    text: textInput,
    is_new: z.boolean().optional(),
  }),
  risk: 'record',
  atomic: true,
  async run({ project_id: projectId, title, text, is_new: isNew }, context) {
    const memory = await memoryAt(context, projectId, title);
    if (isNew && memory.text)
      throw new DeskhandError('note_exists', `There is a note "${title}" already.`, { title });
    await store(context, { ...memory, text, proposal: proposalOn(text, memory) });
  },
});

async function situation(runtime: Store, chatId: string): Promise<Situation> {
  const memories = await memoriesOf(runtime, chatId);
  const index = memories
    .filter(({ title }) => title)
    .map(({ title, text }) => `- ${title}: ${clip(text.split('\n', 1)[0] ?? '', INDEX_LINE)}`);
  return {
    Memory: memories
      .filter(({ title }) => !title)
      .map(({ text }) => text)
      .join('\n\n'),
    'Memory notes':
      index.length > 0 ? `Read one with use_tool read_memory {title}.\n${index.join('\n')}` : '',
  };
}

export const memoryOperations = [readMemory, proposeMemory, decideMemory, saveMemory] as const;
export const memoryHooks: FeatureHooks = { situation };
