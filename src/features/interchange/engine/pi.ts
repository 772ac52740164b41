import { z } from 'zod';
import {
  blocksOf,
  maybe,
  maybeDate,
  maybeText,
  replyOf,
  textOf,
  type ForeignChat,
  type ForeignMessage,
  type Skip,
} from './foreign-chat';

const lineShape = z.object({
  type: z.string(),
  id: maybeText,
  parentId: maybe(z.string().nullable()),
  timestamp: maybeDate,
  name: maybeText,
  summary: maybeText,
  content: z.unknown().optional(),
  message: maybe(
    z.object({
      role: z.string(),
      content: z.unknown().optional(),
      model: maybeText,
      toolCallId: maybeText,
      isError: maybe(z.boolean()),
      command: maybeText,
      output: maybeText,
    }),
  ),
});

/** A session, from `~/.pi/agent/sessions`. Null if the lines are something else. */
export function readPi(items: unknown[], skip: Skip): ForeignChat | null {
  const [header, ...lines] = items.flatMap((item) => lineShape.safeParse(item).data ?? []);
  if (header?.type !== 'session' || !header.id) return null;
  const title = lines.findLast(({ type }) => type === 'session_info')?.name;
  const chat: ForeignChat = { source: 'pi', id: header.id, title, nodes: [], results: new Map() };

  function convert({ message, summary, content }: z.output<typeof lineShape>): ForeignMessage | undefined {
    if (!message) return { role: 'note', text: summary ?? textOf(blocksOf(content), skip) };
    const blocks = blocksOf(message.content);
    if (message.role === 'assistant') return replyOf(blocks, message.model, skip);
    const text = message.command ? `$ ${message.command}\n${message.output ?? ''}` : textOf(blocks, skip);
    if (message.role !== 'toolResult') return { role: message.role === 'user' ? 'user' : 'note', text };
    chat.results.set(message.toolCallId ?? '', { text, failed: message.isError ?? false });
    return undefined;
  }

  for (const [index, line] of lines.entries()) {
    // Version 1 is a plain list, with no ids.
    const parent = line.parentId === undefined ? (chat.nodes.at(-1)?.id ?? null) : line.parentId;
    chat.nodes.push({ id: line.id ?? String(index), parent, time: line.timestamp, message: convert(line) });
  }
  return chat;
}
