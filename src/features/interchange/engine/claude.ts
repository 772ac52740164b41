import { z } from 'zod';
import {
  blocksOf,
  collectResults,
  maybe,
  maybeDate,
  maybeText,
  replyOf,
  textOf,
  type Block,
  type ForeignChat,
  type ForeignMessage,
  type Skip,
} from './foreign-chat';

const messageShape = z.object({
  uuid: z.string(),
  sender: z.string(),
  parent_message_uuid: maybeText,
  created_at: maybeDate,
  text: maybeText,
  content: z.unknown().optional(),
  attachments: maybe(z.array(z.object({ file_name: maybeText, extracted_content: maybeText }))),
  files: maybe(z.array(z.unknown())),
});

const conversationShape = z.object({
  uuid: z.string(),
  name: maybeText,
  model: maybeText,
  current_leaf_message_uuid: maybeText,
  chat_messages: z.array(z.unknown()),
});

/** One message holds a whole turn. Each round of calls and results in it is a step. Older exports have no call ids. */
function stepsOf(blocks: Block[], messageId: string): Block[][] {
  const steps: Block[][] = [];
  const unanswered: string[] = [];
  for (const [index, block] of blocks.entries()) {
    if (block.type === 'tool_use') unanswered.push((block.id ??= `${messageId}:${index}`));
    if (block.type === 'tool_result') {
      const oldest = unanswered.shift();
      block.tool_use_id ??= oldest;
    }
    if (index === 0 || (blocks[index - 1]?.type === 'tool_result' && block.type !== 'tool_result'))
      steps.push([]);
    steps.at(-1)?.push(block);
  }
  return steps;
}

/** One item of `conversations.json` in a Claude data export. Null if it is something else. */
export function readClaude(item: unknown, skip: Skip): ForeignChat | null {
  const conversation = conversationShape.safeParse(item).data;
  if (!conversation) return null;
  const { uuid: id, name: title, current_leaf_message_uuid: leaf, model } = conversation;
  const chat: ForeignChat = { source: 'Claude', id, title, leaf, nodes: [], results: new Map() };
  for (const raw of conversation.chat_messages) {
    const message = messageShape.safeParse(raw).data;
    if (!message) {
      skip('damaged');
      continue;
    }
    const { uuid, created_at: time, attachments = [], files = [] } = message;
    const given = blocksOf(message.content);
    const blocks = given.length > 0 ? given : blocksOf(message.text);
    const mentions = attachments.map(({ file_name: path, extracted_content: text = '' }) => ({
      path: path || 'attachment',
      text,
    }));
    // An attachment whose text was extracted is listed among the files too.
    for (let count = attachments.length; count < files.length; count++) skip('media');
    const parts: ForeignMessage[] =
      message.sender === 'assistant'
        ? stepsOf(blocks, uuid).map((step) => replyOf(step, model, skip))
        : [{ role: 'user', text: textOf(blocks, skip), ...(mentions.length > 0 && { mentions }) }];
    collectResults(blocks, chat.results, skip);

    let parent = message.parent_message_uuid ?? chat.nodes.at(-1)?.id ?? null;
    for (const [index, part] of parts.entries()) {
      chat.nodes.push({ id: `${uuid}:${index}`, parent, time, message: part });
      parent = `${uuid}:${index}`;
    }
    chat.nodes.push({ id: uuid, parent });
  }
  return chat;
}
