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
import { STATUS_TONES } from './node-look';

export const RUNS_SHOWN = 200;

export function RunRows({ runs = [], named }: { runs?: WorkflowRun[]; named?: boolean }): ReactElement {
  return (
    <Rows items={runs} empty={t('workflow.noRuns')}>
      {({ id, workflowId, definition, createdAt, trigger, status }) => (
        <LinkRow
          key={id}
          to={`/workflows/${workflowId}/${id}`}
          icon={History}
          title={named ? definition.name : formatTime(createdAt)}
          detail={t(`workflow.trigger.${trigger}`)}
        >
          {named && <When time={createdAt} />}
          <Badge tone={STATUS_TONES[status]}>{t(`workflow.status.${status}`)}</Badge>
        </LinkRow>
      )}
    </Rows>
  );
}

/** The latest runs that worked on the project's folder, or on one of its tasks. */
export function WorkflowRuns({ project: { id, folderId } }: { project: Project }): ReactElement {
  const runs = useLiveQuery(async () => {
    const latest = await db.workflowRuns.reverse().limit(RUNS_SHOWN).toArray();
    const chats = await db.chats.bulkGet(latest.map((run) => run.id));
    const tasks = await Promise.all(latest.map(({ input }) => taskById(db, input.task_id ?? '')));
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
