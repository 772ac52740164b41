import { Workflow } from 'lucide-react';
import { isClosed, taskById } from '@/features/work/contract';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import type { AgendaItem } from '@/kit/places';
import { shownStatus } from './node-look';

const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

/** Those under way here, and a workflow's latest run for a week if it broke off: nobody watches a schedule. */
export async function readAgenda(): Promise<AgendaItem[]> {
  const open = await db.workflowRuns.bulkGet(await db.drivenRuns.toCollection().primaryKeys());
  const ids = await db.workflows.toCollection().primaryKeys();
  const latest = await Promise.all(ids.map((workflowId) => db.workflowRuns.where({ workflowId }).last()));
  const broken = latest.filter(
    (run) =>
      (run?.status === 'failed' || run?.status === 'interrupted') && run.updatedAt > Date.now() - WEEK_MS,
  );
  const items: AgendaItem[] = [];
  for (const run of [...open, ...broken].filter((one) => one !== undefined)) {
    const status = shownStatus(run);
    const task = await taskById(db, run.taskId ?? '');
    // A task in review has its own row, which leads to the same review.
    if (task && (status === 'waiting' ? task.status === 'in_review' : status !== 'running' && isClosed(task)))
      continue;
    items.push({
      to: `/workflows/${run.workflowId}/${run.id}`,
      icon: Workflow,
      title: [run.definition.name, task?.title].filter(Boolean).join(' · '),
      why: t(`workflow.status.${status}`),
      waits: status !== 'running',
      covers: Object.values(run.nodes).flatMap(({ chatId, status: now }) =>
        chatId && (now === 'running' || now === 'waiting') ? `/chat/${chatId}` : [],
      ),
    });
  }
  return items;
}
