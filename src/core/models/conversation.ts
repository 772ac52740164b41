import { parseArguments } from '@/core/operations/call-request';
import { sameModel } from './facts';
import type { ModelRequest } from './model';
import type { Quirks } from './presets';
import type { AnsweredCall, ImageRef, Message } from './records';

export type UserMessage = Extract<Message, { role: 'user' }>;
export type AssistantMessage = Extract<Message, { role: 'assistant' }>;

/**
 * Names each call: by the provider's own id where that is legal everywhere and not used yet, and otherwise by
 * its position. Either way a name depends only on what comes before it, so it is the same in every request.
 */
function createNamer(style: Quirks['callIds']): (call: AnsweredCall) => string {
  const used = new Set<string>();
  return ({ wireId, name }) => {
    if (style === 'numbered-functions') return `functions.${name}:${used.add(String(used.size)).size - 1}`;
    const legal = style === 'nine-characters' ? /^[a-z\d]{9}$/i : /^[\w-]{1,40}$/;
    let id = wireId;
    for (let n = used.size; !legal.test(id) || used.has(id); n++) id = `call${String(n).padStart(5, '0')}`;
    used.add(id);
    return id;
  };
}

/** The conversation as this model can take it. Only this outgoing copy differs from what is stored. */
export function messagesFor({ messages, model }: ModelRequest, style?: Quirks['callIds']): Message[] {
  const idOf = createNamer(style);
  return messages.map((message) => {
    if (message.role === 'user') return message;
    // Reasoning and signatures go back only to the model that made them. Others refuse them.
    const own = sameModel(message.model, model);
    const calls = message.calls.map((call) => {
      const name = call.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';
      return {
        ...call,
        name,
        wireId: idOf({ ...call, name }),
        // Servers parse these again, and would refuse the whole conversation over one broken call.
        arguments: call.arguments.trim() && parseArguments(call.arguments) ? call.arguments : '{}',
        replay: own ? call.replay : undefined,
      };
    });
    return { ...message, calls, ...(!own && { reasoning: '', replay: undefined }) };
  });
}

export function dataUrlOf({ mediaType, data }: ImageRef): string {
  return `data:${mediaType};base64,${data}`;
}
