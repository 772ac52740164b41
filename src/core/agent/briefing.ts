import type { EntryBody, InboxItem, Situation } from '@/core/chat/records';
import type { Step } from '@/core/chat/transcript';
import type { Runtime } from '@/core/operations/operation';
import { toolSpecOf } from '@/core/operations/tool-spec';
import { atomically } from '@/store/db';
import { appendEntry, type Placement } from './entries';
import shortPrompt from './short-prompt.md?raw';
import { changedTopics, observeSituation, renderSituation, toldSituation } from './situation';
import { ESSENTIAL_TOOLS, hasSmallWindow, shortSituation } from './small-window';
import systemPrompt from './system-prompt.md?raw';

export type SegmentBody = Extract<EntryBody, { kind: 'segment' }>;

export function newSegment(
  { catalogue }: Pick<Runtime, 'catalogue'>,
  situation: Situation,
  small = false,
): SegmentBody {
  const tools = [...catalogue.values()]
    .filter(({ name, reach }) => reach === 'core' && (!small || ESSENTIAL_TOOLS.includes(name)))
    .map(toolSpecOf);
  const system = `${small ? shortPrompt : systemPrompt}\n${renderSituation(situation)}`;
  return { kind: 'segment', system, tools, situation };
}

async function situationToTell(
  runtime: Runtime,
  chatId: string,
  steps: Step[],
  afresh: boolean,
): Promise<Situation> {
  const situation = await observeSituation(runtime, chatId, { steps, afresh });
  return (await hasSmallWindow(runtime.db, chatId)) ? shortSituation(situation) : situation;
}

/** The prompt and tools as they would be now. `steps` are those of the segment that it follows. */
export async function freshSegment(runtime: Runtime, chatId: string, steps: Step[]): Promise<SegmentBody> {
  return newSegment(
    runtime,
    changedTopics({}, await situationToTell(runtime, chatId, steps, true)),
    await hasSmallWindow(runtime.db, chatId),
  );
}

/** A new segment if there is none. Otherwise a note of what changed, since the prompt stays frozen. */
async function updatesFor(
  runtime: Runtime,
  chatId: string,
  steps: Step[],
  afresh: boolean,
): Promise<EntryBody[]> {
  if (steps[0]?.entry.kind !== 'segment') return [await freshSegment(runtime, chatId, steps)];
  const situation = changedTopics(
    toldSituation(steps),
    await situationToTell(runtime, chatId, steps, afresh),
  );
  if (Object.keys(situation).length === 0) return [];
  return [{ kind: 'note', text: `This has changed:\n\n${renderSituation(situation)}`, situation }];
}

async function appendAll(
  runtime: Runtime,
  chatId: string,
  turnId: string,
  updates: EntryBody[],
): Promise<InboxItem[]> {
  const items = await runtime.db.inbox.where({ chatId }).sortBy('id');
  const notes = items.filter(({ kind }) => kind === 'note');
  for (const body of [...updates, ...notes.map(({ text }): EntryBody => ({ kind: 'note', text }))]) {
    await appendEntry(runtime, { chatId, turnId }, body);
  }
  await runtime.db.inbox.bulkDelete(notes.map(({ id }) => id));
  return items.filter(({ kind }) => kind === 'user');
}

async function appendMessage(runtime: Runtime, placement: Placement, item: InboxItem): Promise<void> {
  const { text, mentions, images } = item;
  await appendEntry(runtime, placement, { kind: 'user', text, mentions, images });
  await runtime.db.inbox.delete(item.id);
}

/** Brings the model up to date before a step, with the messages that steer it last. */
export async function brief(runtime: Runtime, chatId: string, turnId: string, steps: Step[]): Promise<void> {
  const updates = await updatesFor(runtime, chatId, steps, false);
  await atomically(runtime.db, async () => {
    for (const item of await appendAll(runtime, chatId, turnId, updates)) {
      if (item.steer) await appendMessage(runtime, { chatId, turnId }, item);
    }
  });
}

/** Starts a turn with the oldest queued message. News comes first, so that the user has the last word. */
export async function startTurn(
  runtime: Runtime,
  chatId: string,
  steps: Step[],
  signal: AbortSignal,
): Promise<void> {
  const { db } = runtime;
  const updates = await updatesFor(runtime, chatId, steps, true);
  const [next] = await db.inbox.where({ chatId, kind: 'user' }).sortBy('id');
  const recalled = next
    ? await Promise.all(runtime.hooks.map(async ({ recall }) => recall?.(runtime, next, steps, signal)))
    : [];
  await atomically(db, async () => {
    const id = runtime.newId();
    const [message] = await appendAll(runtime, chatId, id, updates);
    if (!message || message.command) return;
    await appendMessage(runtime, { chatId, turnId: id, id }, message);
    for (const note of message.id === next?.id ? recalled : [])
      if (note) await appendEntry(runtime, { chatId, turnId: id }, note);
    await db.runs.update(chatId, { turn: { id, steps: 0, recent: [] } });
  });
}
