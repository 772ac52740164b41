import { folderOfTask, projectById, taskById } from '@/features/work/contract';
import type { Workflow } from '@/features/workflows/contract';
import { taskIdOf } from '@/features/workflows/graph';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { reopenFolder } from '@/kit/folders/access';
import { isLive } from '@/store/live';

interface Place {
  folder?: { id: string; name: string };
  writable: boolean;
  /** The project of the run's task. */
  project?: { id: string; name: string };
}

/** Where a run with this input would work. */
export async function placeOf(workflow: Workflow, input: Record<string, string>): Promise<Place> {
  const own = (await db.workflowSetups.get(workflow.id))?.folderId ?? null;
  const task = await taskById(db, taskIdOf(workflow, input) ?? '');
  const stored = await projectById(db, task?.projectId ?? '');
  const project = isLive(stored) ? stored : undefined;
  const folder = await db.folders.get((task ? await folderOfTask(db, task, own) : own) ?? '');
  return { folder, project, writable: project?.folderId === folder?.id ? (project?.writable ?? true) : true };
}

/** Uses the click at hand to get the browser's permission back, and gives the route of the new run. */
export async function startRun(workflow: Workflow, input: Record<string, string>): Promise<string> {
  const { folder, writable } = await placeOf(workflow, input);
  if (folder) await reopenFolder(folder.id, writable);
  const { id } = await invoke('run_workflow', { id: workflow.id, input });
  return `/workflows/${workflow.id}/${id}`;
}

/** Gives a workflow a folder, and leaves its schedule as it is. */
export async function setFolder(id: string, folderId: string | null): Promise<void> {
  const { cron = '', input = {} } = (await db.workflowSetups.get(id)) ?? {};
  await invoke('set_up_workflow', { id, folder_id: folderId, cron, input });
}
