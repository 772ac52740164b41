import { z } from 'zod';
import { parseArguments } from '@/core/operations/call-request';
import { referenceShape, withMarkersRead } from './chatgpt-markers';
import { maybe, maybeText, type ForeignChat, type ForeignMessage, type Skip } from './foreign-chat';

const messageShape = z.object({
  author: z.object({ role: z.string() }),
  create_time: maybe(z.number()),
  recipient: maybeText,
  content: z.object({
    content_type: z.string(),
    parts: maybe(z.array(z.unknown())),
    text: maybeText,
    result: maybeText,
    content: maybeText,
    thoughts: maybe(z.array(z.object({ summary: maybeText, content: maybeText }))),
  }),
  metadata: maybe(
    z.object({
      content_references: maybe(z.array(referenceShape.catch({}))),
      attachments: maybe(z.array(z.object({ mime_type: maybeText }))),
      model_slug: maybeText,
      is_visually_hidden_from_conversation: maybe(z.boolean()),
    }),
  ),
});

const conversationShape = z.object({
  id: maybeText,
  conversation_id: maybeText,
  title: maybeText,
  current_node: maybeText,
  mapping: z.record(z.string(), z.object({ parent: maybeText, message: z.unknown().optional() })),
});

/** Kinds of content that can have no text, or that are counted as system messages. */
const KNOWN_EMPTY = /^(text|code|thoughts|reasoning_recap|execution_output)$|_context$/;

type Message = z.output<typeof messageShape>;

function textOf({ content, metadata }: Message, skip: Skip): string {
  const parts = (content.parts ?? [content.text ?? content.result ?? content.content ?? '']).flatMap(
    (part) => {
      // A spoken message is an object that holds its transcription.
      const text: unknown = typeof part === 'string' ? part : (Object(part) as { text?: unknown }).text;
      if (typeof text !== 'string') skip('media');
      return typeof text === 'string' && text ? [text] : [];
    },
  );
  // A picture is a part of the message too, and has been counted.
  for (const { mime_type: type } of metadata?.attachments ?? [])
    if (!type?.startsWith('image/')) skip('media');
  if (parts.length === 0 && !content.parts && !KNOWN_EMPTY.test(content.content_type)) skip('unknownParts');
  return withMarkersRead(parts.join('\n\n'), metadata?.content_references ?? [], skip);
}

function convert(id: string, message: Message, skip: Skip): ForeignMessage | undefined {
  const { author, content, recipient = 'all', metadata } = message;
  const text = textOf(message, skip);
  if (
    author.role === 'system' ||
    content.content_type.endsWith('_context') ||
    metadata?.is_visually_hidden_from_conversation
  ) {
    if (text || content.content_type !== 'text') skip('system');
    return undefined;
  }
  if (author.role === 'user') return { role: 'user', text };
  const reply = {
    role: 'assistant' as const,
    text: '',
    reasoning: '',
    calls: [],
    model: metadata?.model_slug,
  };
  if (recipient !== 'all') {
    const input = text.trim() && parseArguments(text) ? text : JSON.stringify({ input: text });
    return { ...reply, calls: [{ id, name: recipient, arguments: input }] };
  }
  const reasoning = content.thoughts?.map((thought) => thought.content || thought.summary).join('\n\n') ?? '';
  if (content.content_type === 'reasoning_recap') return { ...reply, reasoning: text };
  return { ...reply, text, reasoning };
}

/** One item of `conversations.json` in a ChatGPT data export. Null if it is something else. */
export function readChatGpt(item: unknown, skip: Skip): ForeignChat | null {
  const conversation = conversationShape.safeParse(item).data;
  if (!conversation) return null;
  const { mapping, title, current_node: leaf } = conversation;
  const id = conversation.conversation_id ?? conversation.id ?? Object.keys(mapping).join();
  const chat: ForeignChat = { source: 'ChatGPT', id, title, leaf, nodes: [], results: new Map() };
  const messages = new Map(
    Object.entries(mapping).map(([key, { message }]) => [key, messageShape.safeParse(message).data]),
  );

  /** A tool's messages hang below the call that they answer, one after another. */
  function answer(nodeId: string, text: string): ForeignMessage | undefined {
    let callId = nodeId;
    for (let hops = 0; messages.get(callId)?.author.role === 'tool' && hops < messages.size; hops++)
      callId = mapping[callId]?.parent ?? '';
    if ((messages.get(callId)?.recipient ?? 'all') === 'all') return { role: 'note', text };
    chat.results.set(callId, {
      text: [chat.results.get(callId)?.text, text].filter(Boolean).join('\n\n'),
      failed: false,
    });
    return undefined;
  }

  for (const [nodeId, { parent = null, message: raw }] of Object.entries(mapping)) {
    const source = messages.get(nodeId);
    if (raw && !source) skip('damaged');
    const message =
      source &&
      (source.author.role === 'tool' ? answer(nodeId, textOf(source, skip)) : convert(nodeId, source, skip));
    chat.nodes.push({ id: nodeId, parent, message, time: source?.create_time && source.create_time * 1000 });
  }
  return chat;
}
