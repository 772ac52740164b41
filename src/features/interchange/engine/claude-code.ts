import { z } from 'zod';
import {
  blocksOf,
  collectResults,
  maybe,
  maybeDate,
  maybeText,
  replyOf,
  textOf,
  type ForeignChat,
  type ForeignMessage,
  type Skip,
} from './foreign-chat';

const flag = maybe(z.boolean());

const lineShape = z.object({
  type: z.string(),
  uuid: maybeText,
  parentUuid: maybeText,
  /** After a compaction, whose first line has no parent. */
  logicalParentUuid: maybeText,
  sessionId: maybeText,
  agentId: maybeText,
  timestamp: maybeDate,
  isSidechain: flag,
  isMeta: flag,
  isCompactSummary: flag,
  summary: maybeText,
  customTitle: maybeText,
  message: maybe(z.object({ id: maybeText, model: maybeText, content: z.unknown() })),
});

/** A session's log, from `~/.claude/projects`. Null if the lines are something else. */
export function readClaudeCode(items: unknown[], skip: Skip): ForeignChat | null {
  const lines = items.flatMap((item) => lineShape.safeParse(item).data ?? []);
  const spoken = lines.filter(({ uuid, sessionId, message }) => uuid && sessionId && message);
  const [first] = spoken;
  if (!first) return null;
  // A sub-agent's own file is a chat. Its lines inside the main session's file are not part of that chat.
  const isSubAgent = spoken.every(({ isSidechain }) => isSidechain);
  const title =
    lines.findLast((line) => line.customTitle)?.customTitle ??
    lines.findLast((line) => line.summary)?.summary;
  const id = isSubAgent
    ? `${first.sessionId}:${first.agentId ?? first.uuid}`
    : String(spoken.at(-1)?.sessionId);
  const chat: ForeignChat = { source: 'Claude Code', id, title, nodes: [], results: new Map() };

  function convert({
    type,
    message,
    isMeta,
    isCompactSummary,
  }: z.output<typeof lineShape>): ForeignMessage | undefined {
    if (!message) return undefined;
    const blocks = blocksOf(message.content);
    if (type === 'assistant') return replyOf(blocks, message.model, skip);
    collectResults(blocks, chat.results, skip);
    const text = textOf(blocks, skip);
    if (isMeta && text) skip('system');
    return isMeta ? undefined : { role: isCompactSummary ? 'note' : 'user', text };
  }

  for (const line of lines) {
    if (!line.uuid) continue;
    if (line.isSidechain && !isSubAgent) {
      skip('subAgents');
      continue;
    }
    const parent = line.parentUuid ?? line.logicalParentUuid ?? null;
    // Each block of a reply is a line of its own, under the reply's id.
    chat.nodes.push({
      id: line.uuid,
      parent,
      time: line.timestamp,
      message: convert(line),
      group: line.message?.id,
    });
    if (line.message) chat.leaf = line.uuid;
  }
  return chat;
}
