import { useEffect, useState } from 'react';
import { useErrorBoundary } from 'react-error-boundary';
import type { Step } from '@/core/chat/transcript';
import type { ChangeSet } from '@/core/workspace/records';
import { setsByTurn } from '@/features/changes/contract';
import { db } from '@/kit/db';
import { watchRows } from '@/kit/watch-rows';

/** What the turns of these steps wrote. It costs the same in any length of chat, and at any step of a turn. */
export function useChanges(chatId: string, steps: Step[]): Map<string, ChangeSet[]> {
  const [changes, setChanges] = useState(new Map<string, ChangeSet[]>());
  const { showBoundary } = useErrorBoundary();
  const turns = JSON.stringify([...new Set(steps.map(({ entry }) => entry.turnId))]);
  useEffect(() => {
    const turnIds = JSON.parse(turns) as string[];
    return watchRows<ChangeSet>(
      {
        table: db.changeSets,
        readAll: () => db.changeSets.where('turnId').anyOf(turnIds).toArray(),
        belongs: (set) => set.chatId === chatId,
        order: (a, b) => a.createdAt - b.createdAt,
      },
      (sets) => setChanges(setsByTurn(sets)),
      showBoundary,
    );
  }, [chatId, turns, showBoundary]);
  return changes;
}
