import { DeskhandError } from '@/base/errors';
import type { Caller } from './audit-records';

/** The chat that a call was made in. The Tools screen can make one in none. */
export function chatOf({ chatId }: Caller): string {
  if (!chatId) throw new DeskhandError('needs_chat', 'This works only within a chat.');
  return chatId;
}
