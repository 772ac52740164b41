import type { Context } from '@/core/operations/operation';

/** Offers the start of a turn to the features. It gives the id of the chat in which one of them has the work go on. */
export async function offerTurn(
  context: Context,
  chatId: string,
  text?: string,
): Promise<string | undefined> {
  for (const { takeTurn } of context.hooks) {
    const takenBy = takeTurn && (await takeTurn(context, chatId, text));
    if (takenBy) return takenBy;
  }
  return undefined;
}
