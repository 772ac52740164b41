import type { LineComment } from '@/core/workspace/records';

/** How much of its line a comment quotes. */
export const QUOTED_LENGTH = 200;

/** The message that sends a review's comments. */
export function messageOf(comments: LineComment[]): string {
  return comments
    .map(
      ({ path, side, line, quote, text }) =>
        `${path}:${line}${side === 'old' ? ' (removed)' : ''}\n> ${quote.trim()}\n${text}`,
    )
    .join('\n\n');
}

export function isCommentMessage(text: string): boolean {
  return /^\/.+:\d+(?: \(removed\))?\n> /.test(text);
}
