import { useLiveQuery } from 'dexie-react-hooks';
import { ChevronLeft, ChevronRight, GitBranch } from 'lucide-react';
import type { ReactElement } from 'react';
import { act } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';

/** The ids of the children of each entry at which the chat has branched, oldest first. */
export type Branches = Map<string, string[]>;

export function useBranches(chatId: string): Branches | undefined {
  const points = useLiveQuery(async () => (await db.chats.get(chatId))?.branchPoints?.join() ?? '', [chatId]);
  return useLiveQuery(async () => {
    const branches: Branches = new Map();
    for (const point of await db.entries.bulkGet(points ? points.split(',') : [])) {
      if (!point) continue;
      const below = await db.entries.where({ chatId, depth: point.depth + 1 }).toArray();
      branches.set(
        point.id,
        below.filter(({ parentId }) => parentId === point.id).map(({ id }) => id),
      );
    }
    return branches;
  }, [chatId, points]);
}

/** Gives the id of the new chat. */
export async function forkChat(chatId: string, entryId?: string): Promise<string> {
  const title = t('branch.forkTitle', { title: (await db.chats.get(chatId))?.title ?? '' }).slice(0, 200);
  return invoke('fork_chat', { chat_id: chatId, entry_id: entryId, title });
}

/** `at` is -1 where the chat was rewound, and no branch is followed. */
export function BranchSwitch({
  chatId,
  ids,
  at,
}: {
  chatId: string;
  ids: string[];
  at: number;
}): ReactElement {
  const go = (id = ''): void => act('switch_branch', { chat_id: chatId, entry_id: id });
  return (
    <div
      role="group"
      aria-label={t('branch.label')}
      className="flex flex-wrap items-center justify-center gap-1 text-xs text-muted"
    >
      {at < 0 ? (
        <>
          {t('branch.rewound')}
          <Button variant="ghost" icon={GitBranch} onClick={() => go(ids.at(-1))}>
            {t('branch.return')}
          </Button>
        </>
      ) : (
        <>
          <IconButton
            icon={ChevronLeft}
            label={t('branch.previous')}
            disabled={at === 0}
            onClick={() => go(ids[at - 1])}
          />
          {t('branch.position', { at: at + 1, of: ids.length })}
          <IconButton
            icon={ChevronRight}
            label={t('branch.next')}
            disabled={at === ids.length - 1}
            onClick={() => go(ids[at + 1])}
          />
        </>
      )}
    </div>
  );
}
