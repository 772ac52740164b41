import { z } from 'zod';
import { maybe, maybeText, type ForeignChat, type ForeignMessage, type Skip } from './foreign-chat';

const entryShape = z.object({
  id: z.string(),
  parentId: maybeText,
  kind: z.string(),
  createdAt: maybe(z.number()),
  text: z.string().catch(''),
  reasoning: z.string().catch(''),
  model: maybe(z.object({ model: z.string() })),
  mentions: maybe(z.array(z.object({ path: z.string(), text: z.string() }))),
  images: maybe(z.array(z.unknown())),
  situation: z.unknown().optional(),
  carried: maybe(z.object({ summary: z.string() })),
});

const callShape = z.object({
  id: z.string(),
  entryId: z.string(),
  index: z.number(),
  name: z.string(),
  arguments: z.string(),
  state: z.object({
    outcome: maybeText,
    result: maybe(z.object({ text: z.string(), images: maybe(z.array(z.unknown())) })),
  }),
});

const exportShape = z.object({
  format: z.literal('deskhand-chat'),
  chat: z.object({ id: z.string(), title: maybeText, leafId: maybeText }),
  entries: z.array(z.unknown()),
  calls: z.array(z.unknown()),
});

/** Our own JSON export. It can come from anyone, so it is taken as another app's: no prompt, mode or grant comes along. */
export function readDeskhand(item: unknown, skip: Skip): ForeignChat | null {
  const given = exportShape.safeParse(item).data;
  if (!given) return null;
  const { id, title, leafId: leaf } = given.chat;
  const chat: ForeignChat = { source: 'Deskhand', id, title, leaf, nodes: [], results: new Map() };
  function sound<Row>(rows: unknown[], shape: z.ZodType<Row>): Row[] {
    return rows.flatMap((row) => shape.safeParse(row).data ?? (skip('damaged'), []));
  }
  const calls = sound(given.calls, callShape).sort((a, b) => a.index - b.index);
  for (const { id: callId, state } of calls) {
    if (state.result)
      chat.results.set(callId, { text: state.result.text, failed: state.outcome === 'failed' });
    state.result?.images?.forEach(() => skip('media'));
  }
  const callsOf = Map.groupBy(calls, ({ entryId }) => entryId);

  function convert(entry: z.output<typeof entryShape>): ForeignMessage | undefined {
    const { kind, text, reasoning, mentions } = entry;
    entry.images?.forEach(() => skip('media'));
    if (kind === 'user') return { role: 'user', text, mentions };
    if (kind === 'assistant')
      return {
        role: 'assistant',
        text,
        reasoning,
        model: entry.model?.model,
        calls: callsOf.get(entry.id) ?? [],
      };
    if (kind === 'note' && !entry.situation) return { role: 'note', text };
    skip(kind === 'note' || kind === 'segment' ? 'system' : 'unknownParts');
    return entry.carried && { role: 'note', text: entry.carried.summary };
  }
  for (const entry of sound(given.entries, entryShape))
    chat.nodes.push({
      id: entry.id,
      parent: entry.parentId ?? null,
      time: entry.createdAt,
      message: convert(entry),
    });
  return chat;
}
