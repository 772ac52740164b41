import { clsx } from 'clsx';
import { useLiveQuery } from 'dexie-react-hooks';
import { FileCheck, FolderLock, Redo2, Undo2, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { reportOf, Standing, undosOf, type Fate, type FateReport } from '@/core/workspace/journal/standing';
import { JOURNAL_MEGABYTES, type ChangeSet } from '@/core/workspace/records';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { DiffList, LeavesNotice } from '@/kit/diff/file-diff';
import { Fold } from '@/kit/fold';
import { describeFailure, t } from '@/kit/i18n';
import { useTask } from '@/kit/use-task';
import { describeOwnAct } from './own-act';
import { undoTurn } from './undo';

const NAMED = 8;

const LOOKS: Record<Fate, { icon: LucideIcon; operation?: 'undo_turn' | 'redo_turn' }> = {
  standing: { icon: FileCheck, operation: 'undo_turn' },
  undone: { icon: Undo2, operation: 'redo_turn' },
  elsewhere: { icon: Undo2, operation: 'redo_turn' },
  unchanged: { icon: Undo2, operation: 'undo_turn' },
  stays: { icon: FolderLock },
};

interface FateLineProps {
  report: FateReport;
  /** The user made the change by hand. */
  isOwn: boolean;
  action?: ReactElement;
}

function FateLine({ report, isOwn, action }: FateLineProps): ReactElement {
  const { fate, names, parts } = report;
  const { icon: Icon } = LOOKS[fate];
  const act = isOwn ? describeOwnAct(parts.flatMap(({ files }) => files)) : undefined;
  const values = {
    count: names.length,
    names: (fate === 'undone' && act) || names.slice(0, NAMED).join(', '),
  };
  // Directories are not counted as files.
  const isMixed = fate === 'standing' && names.some((name) => name.endsWith('/'));
  const summary = (
    <>
      <Icon className={clsx('shrink-0', fate === 'standing' && 'text-good')} />
      <span className="truncate">
        {(fate === 'standing' && act) ||
          t(isMixed ? 'changes.standingItems' : `changes.fate.${fate}`, values)}
      </span>
    </>
  );
  return (
    <div className={clsx('relative', action && '[&>details>summary]:mr-22')}>
      <Fold summary={summary}>
        {parts.map(({ id, files }) => (
          <DiffList key={id} changes={files} />
        ))}
      </Fold>
      {action}
    </div>
  );
}

/** What a turn wrote, and what has become of it in this copy of the folder. */
export function TurnChanges({
  chatId,
  turnId,
  sets,
}: {
  chatId: string;
  turnId: string;
  sets: ChangeSet[];
}): ReactElement {
  const [busy, start] = useTask();
  const journal = useLiveQuery(
    async () => ({ undos: await undosOf(db, sets), folders: await db.folders.toArray() }),
    [sets[0]?.id, sets.length],
  );
  const reports = reportOf(new Standing([...sets, ...(journal?.undos ?? [])], journal?.folders ?? []));

  function actionFor({ fate }: FateReport): ReactElement | undefined {
    const { operation } = LOOKS[fate];
    if (!operation || reports.find((other) => LOOKS[other.fate].operation === operation)?.fate !== fate)
      return undefined;
    if (sets.some(({ expired }) => expired)) {
      return (
        <span
          title={t('review.expiredHint', { megabytes: JOURNAL_MEGABYTES })}
          className="absolute top-1.5 right-0 text-xs text-muted"
        >
          {t('review.expired')}
        </span>
      );
    }
    return (
      <Button
        variant="ghost"
        icon={operation === 'undo_turn' ? Undo2 : Redo2}
        disabled={busy}
        className="absolute top-0 -right-2"
        onClick={({ detail }) =>
          detail < 2 && start(() => undoTurn({ chat_id: chatId, turn_id: turnId }, operation))
        }
      >
        {t(operation === 'undo_turn' ? 'changes.undo' : 'review.redo')}
      </Button>
    );
  }

  const stands = reports.some(({ fate }) => fate === 'standing');
  const left = sets.flatMap((set) => set.left ?? []).map((path) => `${path}/`);
  const failure = sets.findLast((set) => set.failure && set.origin !== 'call')?.failure;
  return (
    <div className={clsx('rounded-lg border px-3 py-1', !journal && '*:invisible')}>
      {/* By position, so that the button keeps the focus as Undo turns into Redo. */}
      {reports.map((report, index) => (
        <FateLine
          key={index}
          report={report}
          isOwn={sets.every(({ origin }) => origin === 'user')}
          action={actionFor(report)}
        />
      ))}
      {stands && left.length > 0 && (
        <div className="py-1">
          <LeavesNotice paths={left} />
        </div>
      )}
      {stands && failure && (
        <p className="pb-1 pl-6 text-xs text-warn wrap-anywhere">
          {t('changes.inPart', { cause: describeFailure(failure) })}
        </p>
      )}
    </div>
  );
}
