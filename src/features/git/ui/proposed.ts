import { useLiveQuery } from 'dexie-react-hooks';
import { db } from '@/kit/db';
import { useTyped, type Typed } from '@/kit/typed/use-typed';

/** The chat's title, which a commit's message and a pull request's title start from. */
export function useChatTitle(chatId: string): string {
  return useLiveQuery(async () => (await db.chats.get(chatId))?.title, [chatId]) ?? '';
}

/** A form whose fields start from proposals. A proposal is nobody's saved work, so a new one is no conflict. */
export function useProposed<Name extends string>(
  key: string,
  proposed: Record<Name, string>,
): Pick<Typed<Record<Name, string>>, 'values' | 'set' | 'bind' | 'discard' | 'isTyped'> {
  const none = Object.fromEntries(Object.keys(proposed).map((name) => [name, null]));
  const {
    values: own,
    set,
    discard,
    isTyped,
  } = useTyped<Record<string, string | null | undefined>>(key, none);
  const values = Object.fromEntries(
    Object.entries<string>(proposed).map(([name, text]) => [name, own[name] ?? text]),
  ) as Record<Name, string>;
  return {
    values,
    set,
    discard,
    isTyped,
    bind: (name) => ({ value: values[name], onChange: ({ target }) => set({ [name]: target.value }) }),
  };
}
