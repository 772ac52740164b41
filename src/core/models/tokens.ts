import type { ModelRequest } from './model';
import type { Message } from './records';

const IMAGE_TOKENS = 1600;
const FRAME_TOKENS = 8;

/** Errs on the high side: 3.3 ASCII characters to a token, and a token for any other character. */
export function tokensIn(text: string): number {
  let ascii = 0;
  for (let index = 0; index < text.length; index++) if (text.charCodeAt(index) < 128) ascii++;
  return Math.ceil(ascii / 3.3) + text.length - ascii;
}

export function tokensOfMessages(messages: Message[]): number {
  let total = 0;
  for (const message of messages) {
    total += FRAME_TOKENS + tokensIn(message.text);
    if (message.role === 'user') {
      total += (message.images?.length ?? 0) * IMAGE_TOKENS;
      continue;
    }
    for (const call of message.calls)
      total += 4 * FRAME_TOKENS + tokensIn(call.name + call.arguments) + tokensIn(call.result);
  }
  return total;
}

export function tokensOfRequest({ system, tools, messages }: Omit<ModelRequest, 'model'>): number {
  return tokensIn(system) + tokensIn(JSON.stringify(tools)) + tokensOfMessages(messages);
}
