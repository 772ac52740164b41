import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import type { Task } from '@/features/work/contract';
import { db } from '@/kit/db';
import { Pushed } from './pushed';

export function BoxedPushed({ chatId }: { chatId: string }): ReactElement | null {
  // A draft shows this by itself.
  if (useLiveQuery(() => db.drafts.where({ chatId }).count(), [chatId]) !== 0) return null;
  return (
    <div className="rounded-lg border empty:hidden">
      <Pushed chatId={chatId} />
    </div>
  );
}

export function TaskPushed({ task: { chatId } }: { task: Task }): ReactElement | null {
  return chatId ? <BoxedPushed chatId={chatId} /> : null;
}
