import { db } from '@/kit/db';
import { reopenFolder } from '@/kit/folders/access';
import { linked } from '@/store/live';
/** Uses the click at hand to get the browser's permission back, before a run would have to pause for it. */
export async function reopenProjectFolder(projectId: string | null): Promise<void> {
  const project = await linked(db.projects, projectId);
  const folder = await db.folders.get(project?.folderId ?? '');
  if (project && folder) await reopenFolder(folder.id, project.writable);
}
