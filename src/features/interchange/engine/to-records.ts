import { parse, v5, v7 } from 'uuid';
import type { Call, EntryBody, Entry, EntryOf } from '@/core/chat/records';
import type { ForeignCall, ForeignChat, ForeignMessage, ForeignNode, Skip } from './foreign-chat';

/** Never change it: ids are made from it, so that importing again adds only what is new. */
const NAMESPACE = '6f0b9a52-3c1e-4d87-9b0e-5d2a7c41e8f3';

export interface Records {
  chatId: string;
  /** Parents come first. */
  entries: Entry[];
  calls: Call[];
  leaf: Entry;
}

function hasContent(message: ForeignMessage): boolean {
  if (message.role === 'assistant')
    return Boolean(message.text.trim() || message.reasoning.trim() || message.calls.length);
  return Boolean(message.text.trim() || (message.role === 'user' && message.mentions));
}

function bodyOf(message: ForeignMessage, source: string): EntryBody {
  if (message.role === 'user') return { kind: 'user', text: message.text, mentions: message.mentions };
  if (message.role === 'note') return { kind: 'note', text: `From ${source}:\n${message.text}` };
  // No provider has this id, so nothing is ever replayed as if the model in use had written it.
  return {
    kind: 'assistant',
    text: '',
    reasoning: '',
    ending: 'complete',
    model: { providerId: '', model: message.model ?? source },
  };
}

/** The nodes with each parent before its children. Those that only a cycle leads to are left out. */
function fromRoots(nodes: ForeignNode[]): ForeignNode[] {
  const unique = new Map(nodes.map((node) => [node.id, node]));
  const children = new Map<string | null, ForeignNode[]>();
  for (const node of unique.values()) {
    const parent = node.parent !== null && unique.has(node.parent) ? node.parent : null;
    children.set(parent, [...(children.get(parent) ?? []), node]);
  }
  const ordered = children.get(null) ?? [];
  // Grows as it is walked.
  for (const { id } of ordered) ordered.push(...(children.get(id) ?? []));
  return ordered;
}

/** Another app's chat as a tree below `segment`, with a result for every call. Null if nothing was said in it. */
export function toRecords(foreign: ForeignChat, segment: EntryBody, now: number, skip: Skip): Records | null {
  const chatId = v5(`${foreign.source}:${foreign.id}`, NAMESPACE);
  const idFor = (name: string, msecs: number): string => v7({ msecs, random: parse(v5(name, chatId)) });
  const nodes = fromRoots(foreign.nodes);
  if (nodes.length < new Set(foreign.nodes.map(({ id }) => id)).size) skip('damaged');
  const timeOf = (time: number | undefined, fallback: number): number =>
    time && time > 0 && time <= now ? Math.floor(time) : fallback;
  const createdAt = timeOf(nodes.find(({ time }) => time)?.time, 0);
  const rootId = idFor('', createdAt);
  const root: Entry = { ...segment, id: rootId, chatId, parentId: null, depth: 0, turnId: rootId, createdAt };

  const entries = [root];
  const entryOf = new Map<string | null | undefined, Entry>();
  const replies = new Map<string, { entry: EntryOf<'assistant'>; calls: ForeignCall[] }>();
  for (const { id: nodeId, parent: parentNode, time, message, group } of nodes) {
    const parent = entryOf.get(parentNode) ?? root;
    entryOf.set(nodeId, parent);
    if (!message || !hasContent(message)) continue;
    const key = group ?? nodeId;
    let entry: Entry | undefined = message.role === 'assistant' ? replies.get(key)?.entry : undefined;
    if (!entry) {
      const at = Math.max(timeOf(time, 0), parent.createdAt);
      const id = idFor(`entry:${nodeId}`, at);
      const place = { id, chatId, parentId: parent.id, depth: parent.depth + 1, createdAt: at };
      entry = {
        ...bodyOf(message, foreign.source),
        ...place,
        turnId: message.role === 'user' ? id : parent.turnId,
      };
      entries.push(entry);
    }
    entryOf.set(nodeId, entry.depth > parent.depth ? entry : parent);
    if (entry.kind !== 'assistant' || message.role !== 'assistant') continue;
    entry.text = [entry.text, message.text].filter(Boolean).join('\n\n');
    entry.reasoning = [entry.reasoning, message.reasoning].filter(Boolean).join('\n\n');
    replies.set(key, { entry, calls: [...(replies.get(key)?.calls ?? []), ...message.calls] });
  }
  if (!entries.some(({ kind }) => kind === 'user' || kind === 'assistant')) return null;

  const calls = [...replies.values()].flatMap(({ entry, calls: made }) =>
    made.map(({ id: wireId, name, arguments: input }, index): Call => {
      const result = foreign.results.get(wireId);
      const outcome = result ? (result.failed ? 'failed' : 'ok') : 'stopped';
      const state = {
        status: 'done',
        outcome,
        result: { text: result?.text ?? 'The export holds no result for this call.' },
      } as const;
      const id = idFor(`call:${entry.id}:${index}`, entry.createdAt);
      return {
        id,
        chatId,
        entryId: entry.id,
        index,
        wireId,
        name,
        arguments: input,
        cutOff: false,
        state,
        updatedAt: entry.createdAt,
      };
    }),
  );
  const leaf = entryOf.get(foreign.leaf) ?? entryOf.get(foreign.nodes.at(-1)?.id);
  return { chatId, entries, calls, leaf: leaf && leaf !== root ? leaf : (entries.at(-1) ?? root) };
}
