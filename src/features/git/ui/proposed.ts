import { useLiveQuery } from 'dexie-react-hooks';
import { useState } from 'react';
import { db } from '@/kit/db';

/** What the user has typed into each dialog, so that closing it loses nothing. */
const typed = new Map<string, string>();

/** A text that starts as `given`, or else as the chat's title. The last function forgets it, once it is used. */
export function useProposed(
  chatId: string,
  field: string,
  given?: string,
): [string, (text: string) => void, () => void] {
  const key = `${chatId} ${field}`;
  const title = useLiveQuery(async () => (await db.chats.get(chatId))?.title, [chatId]);
  const [own, setOwn] = useState(typed.get(key));
  function set(text: string): void {
    typed.set(key, text);
    setOwn(text);
  }
  return [own ?? given ?? title ?? '', set, () => void typed.delete(key)];
}
