import { found } from '@/base/errors';
import { rootChatId } from '@/core/chat/family';
import type { Mode, Situation } from '@/core/chat/records';
import type { Step } from '@/core/chat/transcript';
import type { Runtime } from '@/core/operations/operation';
import { readSettings } from '@/core/operations/settings';
import { openWorkspace } from '@/core/workspace/open';
import type { Workspace } from '@/core/workspace/workspace';

const MODE_TEXT: Record<Mode, string> = {
  'read-only': 'read-only. Nothing can be written. Answer, or propose a plan.',
  ask: 'ask. The user approves each change before it reaches the disk.',
  review: 'review. Changes stay in the draft, and the user reviews them all when you have finished.',
  auto: 'auto. Changes reach the disk at once, except deletions and sensitive files, which the user approves.',
};

export function describeFolders({ mounts, workingDirectory }: Workspace): string {
  if (mounts.length === 0) return 'None is granted yet. Using a file tool asks the user for one.';
  return mounts
    .map(({ folder, writable }) => {
      const path = `/${folder.name}`;
      return `- ${path}${path === workingDirectory ? ' (working folder)' : ''}${writable ? '' : ' (read-only)'}`;
    })
    .join('\n');
}

/** As in `Friday 2027-01-01`, in the user's time zone. */
function dateOf(time: number): string {
  return `${new Date(time).toLocaleDateString('en', { weekday: 'long' })} ${new Date(time).toLocaleDateString('sv')}`;
}

/**
 * What the model should know now, after `steps`. What is slow to learn, or what its own work changes, is looked at
 * only `afresh`, or when the folders have changed.
 */
export async function observeSituation(
  runtime: Runtime,
  chatId: string,
  { steps, afresh }: { steps: Step[]; afresh: boolean },
): Promise<Situation> {
  const { db, hooks } = runtime;
  const told = toldSituation(steps);
  const { mode } = found(await db.chats.get(await rootChatId(db, chatId)), 'chat');
  // Without the draft: instructions that the agent wrote count only once the user has applied them.
  const workspace = await openWorkspace(runtime, chatId, { withDraft: false });
  const folders = describeFolders(workspace);
  const featureTopics: Situation = {};
  if (afresh || folders !== told.Folders) {
    const surveys = await Promise.all(hooks.map(async ({ survey }) => survey?.(runtime, workspace)));
    Object.assign(featureTopics, { Today: dateOf(runtime.now()) }, ...surveys);
  }
  for (const { situation } of hooks) Object.assign(featureTopics, await situation?.(runtime, chatId));
  const { instructionTopics } = await import('./instruction-files');
  return {
    Mode: MODE_TEXT[mode],
    Folders: folders,
    "The user's instructions": (await readSettings(db)).instructions.trim(),
    ...featureTopics,
    ...(await instructionTopics(db, workspace, { chatId, steps, told })),
  };
}

/** Everything that the model has been told on this path. */
export function toldSituation(steps: Step[]): Situation {
  const told: Situation = {};
  for (const { entry } of steps) if ('situation' in entry) Object.assign(told, entry.situation);
  return told;
}

export function changedTopics(told: Situation, current: Situation): Situation {
  return Object.fromEntries(Object.entries(current).filter(([topic, text]) => text !== (told[topic] ?? '')));
}

export function renderSituation(situation: Situation): string {
  return Object.entries(situation)
    .map(([topic, text]) => `## ${topic}\n\n${text || 'None any more.'}`)
    .join('\n\n');
}
