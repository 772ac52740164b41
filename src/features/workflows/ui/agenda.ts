import { Workflow } from 'lucide-react';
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
  return [...open, ...broken]
    .filter((run) => run !== undefined)
    .map((run) => ({ ...run, status: shownStatus(run) }))
    .map(({ id, workflowId, definition, status }) => ({
      to: `/workflows/${workflowId}/${id}`,
      icon: Workflow,
      title: definition.name,
      why: t(`workflow.status.${status}`),
      waits: status !== 'running',
    }));
}
