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
  aiTitle: maybeText,
  content: maybeText,
  attachment: maybe(z.object({ type: maybeText, prompt: z.unknown().optional() })),
  message: maybe(z.object({ id: maybeText, model: maybeText, content: z.unknown() })),
});

/** What Claude Code adds to a message by itself. */
const ADDED =
  /<(system-reminder|local-command-caveat|task-notification|ide_\w+|user-prompt-submit-hook)>[^]*?<\/\1>/g;

/** A command is stored as markup, and its output as a message of the user's. */
function typedIn(written: string, skip: Skip): ForeignMessage {
  const text = written.replace(ADDED, () => (skip('system'), '')).trim();
  const field = (name: string): string | undefined =>
    text.startsWith('<') ? new RegExp(`<${name}>([^]*?)</${name}>`).exec(text)?.[1]?.trim() : undefined;
  const [command, shell] = [field('command-name'), field('bash-input')];
  if (command)
    return { role: 'user', text: `${command.replace(/^\/?/, '/')} ${field('command-args') ?? ''}`.trim() };
  if (shell) return { role: 'user', text: `!${shell}` };
  const output = /<\/?(local-command|bash)-std(out|err)>/g;
  return text.search(output) === 0
    ? { role: 'note', text: text.replace(output, '\n').trim() }
    : { role: 'user', text };
}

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
    lines.findLast((line) => line.aiTitle)?.aiTitle ??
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
    attachment,
    content,
  }: z.output<typeof lineShape>): ForeignMessage | undefined {
    // A message that was typed while a turn ran.
    if (attachment?.type === 'queued_command')
      return typedIn(textOf(blocksOf(attachment.prompt), skip), skip);
    if (content?.startsWith('<command-name>')) return typedIn(content, skip);
    if (attachment || content) skip('system');
    if (!message) return undefined;
    const blocks = blocksOf(message.content);
    if (type === 'assistant') return replyOf(blocks, message.model, skip);
    collectResults(blocks, chat.results, skip);
    const text = textOf(blocks, skip);
    if (isMeta && text) skip('system');
    if (isMeta) return undefined;
    return isCompactSummary ? { role: 'note', text } : typedIn(text, skip);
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
    if (line.message || line.attachment?.prompt) chat.leaf = line.uuid;
  }
  return chat;
}
