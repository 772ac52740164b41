import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import { Navigate } from 'react-router';
import { readSettings } from '@/core/operations/settings';
import { db } from '@/kit/db';
import { Loading } from '@/kit/states';

/** Where an address that names no screen leads: to Home, once Home has something to show. */
export function Landing(): ReactElement {
  const settled = useLiveQuery(async () => {
    const chat = await db.chats.filter(({ title, deletedAt }) => title !== '' && deletedAt === null).first();
    return Boolean(chat && (await readSettings(db)).defaultModel);
  });
  return settled === undefined ? <Loading /> : <Navigate to={settled ? '/home' : '/chat/new'} replace />;
}
