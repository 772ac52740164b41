import { clip } from '@/base/text';
import type { Message } from '@/core/models/records';
import { tokensIn, tokensOfMessages } from '@/core/models/tokens';
import { parseArguments } from '@/core/operations/call-request';

const CUT = '\n[Cut to fit the context window.]';
const MIN_PART = 80;

export function shorten(text: string, length: number): string {
  return text.length > length + CUT.length ? clip(text, length) + CUT : text;
}

export function fitText(text: string, tokens: number): string {
  const size = tokensIn(text);
  return size > tokens ? shorten(text, Math.floor((text.length * tokens) / size)) : text;
}

/** Cuts each part to `length`, except what the user typed. Arguments stay a valid JSON object. */
export function shortenMessage(message: Message, length: number): Message {
  if (message.role === 'user')
    return { ...message, text: shorten(message.text, (message.typed ?? 0) + length) };
  const calls = message.calls.map((call) => ({
    ...call,
    arguments: JSON.stringify(parseArguments(call.arguments) ?? {}, (_, value: unknown) =>
      typeof value === 'string' ? shorten(value, length) : value,
    ),
    result: shorten(call.result, length),
  }));
  return { ...message, text: shorten(message.text, length), calls };
}

function fitMessage(message: Message, tokens: number): Message {
  let fitted = message;
  for (
    let length = tokens * 3;
    tokensOfMessages([fitted]) > tokens && length >= MIN_PART;
    length = Math.floor(length * 0.7)
  ) {
    fitted = shortenMessage(message, length);
  }
  return fitted;
}

/** Signed reasoning is valid only after the very conversation that it was made in, and that is about to change. */
function unbound(message: Message): Message {
  if (message.role === 'user' || !message.replay?.bound) return message;
  return { ...message, reasoning: '', replay: { ...message.replay, bound: undefined } };
}

/**
 * Parts the conversation into what is summarised and what stays, about `tokens` of it. A message holds its calls
 * together with their results, so no cut can separate them. The newest always stays, shortened past `most`.
 */
export function splitConversation(
  messages: Message[],
  tokens: number,
  most: number,
): { older: Message[]; recent: Message[] } {
  const recent = messages.slice(-1).map((message) => fitMessage(message, most));
  let left = tokens - tokensOfMessages(recent);
  for (const message of messages.slice(0, -1).reverse()) {
    left -= tokensOfMessages([message]);
    if (left < 0) break;
    recent.unshift(message);
  }
  return { older: messages.slice(0, messages.length - recent.length), recent: recent.map(unbound) };
}

export function typedIn(message: Message): string {
  return message.role === 'user' ? message.text.slice(0, message.typed ?? 0) : '';
}

/** As much of what the user wrote as fits: the latest, the first, which set the task, and then the newest. */
export function chooseWords(words: string[], tokens: number): string[] {
  const kept = new Map<number, string>();
  let left = tokens;
  for (const index of new Set([words.length - 1, 0, ...[...words.keys()].reverse()])) {
    const whole = words[index] ?? '';
    const text =
      kept.size < 2 ? fitText(whole, words.length > 1 && kept.size === 0 ? left * 0.6 : left) : whole;
    const size = tokensIn(text) + 10;
    if (!text || (kept.size >= 2 && size > left)) continue;
    kept.set(index, text);
    left -= size;
  }
  return [...kept].sort(([a], [b]) => a - b).map(([, text]) => text);
}
