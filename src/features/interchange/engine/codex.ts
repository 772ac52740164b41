import { z } from 'zod';
import {
  blocksOf,
  maybe,
  maybeDate,
  maybeText,
  textOf,
  type ForeignChat,
  type ForeignMessage,
  type ForeignNode,
  type Skip,
} from './foreign-chat';

const anything = z.unknown().optional();

const lineShape = z.object({
  type: z.string(),
  timestamp: maybeDate,
  payload: z.object({
    type: maybeText,
    id: maybeText,
    model: maybeText,
    role: maybeText,
    name: maybeText,
    call_id: maybeText,
    arguments: maybeText,
    message: maybeText,
    num_turns: maybe(z.int()),
    content: anything,
    summary: anything,
    input: anything,
    action: anything,
    output: anything,
  }),
});

type Item = z.output<typeof lineShape>['payload'];

/** Codex sends its own context to the model as parts of user messages. Each is one element, whose name HTML does not have. */
const CONTEXT =
  /^\s*(<([a-z]+(?:[_ ][a-z]+)+|skill|INSTRUCTIONS)\b[^>]*>[^]*<\/\2>\s*$|# AGENTS\.md instructions)/;
/** They stand around a picture. */
const PICTURE_TAG = /^\s*<\/?image\b[^>]*>\s*$/;

function convert(item: Item, model: string | undefined, skip: Skip): ForeignMessage | undefined {
  const reply = { role: 'assistant' as const, text: '', reasoning: '', calls: [], model };
  if (item.type === 'reasoning') return { ...reply, reasoning: textOf(blocksOf(item.summary), skip) };
  if (item.type?.endsWith('_call')) {
    const input = item.arguments ?? JSON.stringify(item.action ?? { input: item.input });
    return {
      ...reply,
      calls: [
        { id: item.call_id ?? '', name: item.name ?? item.type.replace(/_call$/, ''), arguments: input },
      ],
    };
  }
  const blocks = blocksOf(item.content);
  if (item.type !== 'message' || !['user', 'assistant'].includes(item.role ?? '')) {
    skip(item.type === 'message' ? 'system' : 'unknownParts');
    return undefined;
  }
  if (item.role === 'assistant') return { ...reply, text: textOf(blocks, skip) };
  for (const { text = '' } of blocks) if (CONTEXT.test(text)) skip('system');
  const typed = blocks.filter(({ text = '' }) => !CONTEXT.test(text) && !PICTURE_TAG.test(text));
  return typed.length > 0 ? { role: 'user', text: textOf(typed, skip) } : undefined;
}

/** A rollout, from `~/.codex/sessions`. Null if the lines are something else. */
export function readCodex(items: unknown[], skip: Skip): ForeignChat | null {
  const lines = items.flatMap((item) => lineShape.safeParse(item).data ?? []);
  const id = lines.find(({ type }) => type === 'session_meta')?.payload.id;
  if (!id) return null;
  const chat: ForeignChat = { source: 'Codex', id, nodes: [], results: new Map() };
  /** The branch in use. Going back in Codex shortens it, and what follows is a new branch. */
  const path: ForeignNode[] = [];
  let model: string | undefined;
  let step = 0;

  for (const [index, { type, payload, timestamp: time }] of lines.entries()) {
    let message: ForeignMessage | undefined;
    if (type === 'turn_context') model = payload.model;
    else if (type === 'compacted') message = { role: 'note', text: payload.message ?? '' };
    else if (payload.type === 'thread_rolled_back') {
      for (let turns = payload.num_turns ?? 0; turns > 0 && path.length > 0;)
        if (path.pop()?.message?.role === 'user') turns--;
    } else if (type === 'response_item' && payload.type?.endsWith('_output')) {
      chat.results.set(payload.call_id ?? '', {
        text: textOf(blocksOf(payload.output), skip),
        failed: false,
      });
      step++;
    } else if (type === 'response_item') message = convert(payload, model, skip);
    if (!message) continue;
    if (message.role !== 'assistant') step++;
    const node = { id: String(index), parent: path.at(-1)?.id ?? null, time, message, group: String(step) };
    chat.nodes.push(node);
    path.push(node);
  }
  return { ...chat, leaf: path.at(-1)?.id };
}
