import { useLiveQuery } from 'dexie-react-hooks';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { toFailure, type Failure } from '@/base/errors';
import { draftOf } from '@/core/workspace/draft/drafts';
import { db } from './db';

/** Changes whenever Deskhand has changed a file, in the chat's draft or on the disk. */
export function useRevision(chatId: string): string | undefined {
  return useLiveQuery(async () => {
    const draft = (await draftOf(db, chatId)).map(({ path, after }) => path + after);
    const written = await db.changeSets.where('state').notEqual('applying').count();
    return `${written}:${draft.join()}`;
  }, [chatId]);
}

export interface Loaded<T> {
  value?: T;
  failure?: Failure;
  reload: () => Promise<void>;
}

/** Loads again with each revision, and when the user comes back from another program. */
export function useFromDisk<T>(revision: string | undefined, load: () => Promise<T>): Loaded<T> {
  const [state, setState] = useState<Omit<Loaded<T>, 'reload'>>({});
  const rounds = useRef({ started: 0, shown: 0 });
  async function reload(): Promise<void> {
    const round = ++rounds.current.started;
    const next = await load().then(
      (value) => ({ value }),
      (error: unknown) => ({ failure: toFailure(error) }),
    );
    // A slow answer must not replace a newer one.
    if (round < rounds.current.shown) return;
    rounds.current.shown = round;
    setState(next);
  }
  const refresh = useEffectEvent(reload);
  useEffect(() => {
    if (revision === undefined) return undefined;
    const onFocus = (): void => void refresh();
    onFocus();
    addEventListener('focus', onFocus);
    return () => removeEventListener('focus', onFocus);
  }, [revision]);
  return { ...state, reload };
}
