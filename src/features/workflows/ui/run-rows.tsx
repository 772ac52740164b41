import { useLiveQuery } from 'dexie-react-hooks';
import { History } from 'lucide-react';
import type { ReactElement } from 'react';
import { taskById, type Project } from '@/features/work/contract';
import type { WorkflowRun } from '@/features/workflows/contract';
import { Badge } from '@/kit/badge';
import { db } from '@/kit/db';
import { formatTime, t } from '@/kit/i18n';
import { LinkRow, Rows, Section } from '@/kit/page';
import { When } from '@/kit/when';
import { shownStatus, STATUS_TONES } from './node-look';

export const RUNS_SHOWN = 200;

interface RunRowsProps {
  runs?: WorkflowRun[];
  /** Each row has its workflow's name. */
  named?: boolean;
  /** The page is about their task already. */
  withoutTasks?: boolean;
}

export function RunRows({ runs = [], named, withoutTasks }: RunRowsProps): ReactElement {
  const taskIds = withoutTasks ? [] : runs.map(({ taskId }) => taskId ?? '');
  const tasks = useLiveQuery(() => Promise.all(taskIds.map((id) => taskById(db, id))), [taskIds.join()]);
  return (
    <Rows items={runs} empty={t('workflow.noRuns')}>
      {(run) => {
        const { id, workflowId, definition, createdAt, trigger, taskId } = run;
        const task = tasks?.find((one) => one && one.id === taskId);
        const title = [named && definition.name, task?.title].filter(Boolean).join(' · ');
        return (
          <LinkRow
            key={id}
            to={`/workflows/${workflowId}/${id}`}
            icon={History}
            title={title || formatTime(createdAt)}
            detail={t(`workflow.trigger.${trigger}`)}
          >
            {title && <When time={createdAt} />}
            <Badge tone={STATUS_TONES[shownStatus(run)]}>{t(`workflow.status.${shownStatus(run)}`)}</Badge>
          </LinkRow>
        );
      }}
    </Rows>
  );
}

/** The latest runs that worked on the project's folder, or on one of its tasks. */
export function WorkflowRuns({ project: { id, folderId } }: { project: Project }): ReactElement {
  const runs = useLiveQuery(async () => {
    const latest = await db.workflowRuns.reverse().limit(RUNS_SHOWN).toArray();
    const chats = await db.chats.bulkGet(latest.map((run) => run.id));
    const tasks = await Promise.all(
      latest.map(({ taskId, input }) => taskById(db, taskId ?? input.task_id ?? '')),
    );
    return latest.filter(
      (_, index) =>
        (folderId && chats[index]?.workingFolderId === folderId) || tasks[index]?.projectId === id,
    );
  }, [id, folderId]);
  return (
    <Section title={t('workflow.runsOfProject')}>
      <RunRows runs={runs} named />
    </Section>
  );
}
