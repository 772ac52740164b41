import { listOf } from './slots';

/** The screen of the record that keeps its draft in this chat, if one does. It can run in a live query. */
export async function ownerRouteOf(chatId: string): Promise<string | undefined> {
  return (await Promise.all(listOf('chatOwners').map(({ routeOf }) => routeOf(chatId)))).find(Boolean);
}
