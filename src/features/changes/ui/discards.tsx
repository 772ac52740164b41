import { useLiveQuery } from 'dexie-react-hooks';
import { ArchiveRestore } from 'lucide-react';
import type { ReactElement } from 'react';
import { shortNamesOf } from '@/core/workspace/draft/items';
import { endOf } from '@/core/workspace/draft/strokes';
import type { Discard, FileChange } from '@/core/workspace/records';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { DiffList } from '@/kit/diff/file-diff';
import { invoke } from '@/kit/engine';
import { Fold } from '@/kit/fold';
import { t } from '@/kit/i18n';
import { useTask } from '@/kit/use-task';

function changesOf({ trails }: Discard): FileChange[] {
  return trails
    .map((trail) => ({ ...trail, after: endOf(trail), renamedFrom: trail.strokes.at(-1)?.renamedFrom }))
    .filter(({ before, after }) => before !== after);
}

/** What was taken out of the draft, newest first, each with the way back. */
export function Discards({ chatId }: { chatId: string }): ReactElement | null {
  const [busy, start] = useTask();
  const discards = useLiveQuery(() => db.discards.where({ chatId }).reverse().toArray(), [chatId], []);
  if (discards.length === 0) return null;
  return (
    <ul
      aria-label={t('changes.discards')}
      className="max-h-[35dvh] shrink-0 overflow-y-auto border-t px-3 py-1"
    >
      {discards.map((discard) => {
        const { id, kind } = discard;
        const changes = changesOf(discard);
        const names = shortNamesOf(changes).slice(0, 8).join(', ');
        return (
          <li key={id} className="relative [&>details>summary]:mr-28">
            <Fold summary={<span className="truncate">{t(`changes.discarded.${kind}`, { names })}</span>}>
              <DiffList changes={changes} />
            </Fold>
            <Button
              variant="ghost"
              icon={ArchiveRestore}
              disabled={busy}
              className="absolute top-0 -right-2"
              onClick={({ detail }) =>
                detail < 2 && start(() => invoke('restore_discard', { chat_id: chatId, id }))
              }
            >
              {t('changes.bringBack')}
            </Button>
          </li>
        );
      })}
    </ul>
  );
}
