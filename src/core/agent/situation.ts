import { found, hasCode } from '@/base/errors';
import { childOf } from '@/base/paths';
import { clip, decodeText } from '@/base/text';
import { rootChatId } from '@/core/chat/family';
import type { Mode, Situation } from '@/core/chat/records';
import type { Step } from '@/core/chat/transcript';
import type { Runtime } from '@/core/operations/operation';
import { readSettings } from '@/core/operations/settings';
import type { FileStore } from '@/core/workspace/disk/disk';
import { openWorkspace } from '@/core/workspace/open';
import type { Workspace } from '@/core/workspace/workspace';

const MAX_AGENTS_LENGTH = 32_000;
export const AGENTS_TOPIC = "The working folder's AGENTS.md";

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

async function readAgentsFile(workspace: Workspace): Promise<string> {
  const root = workspace.workingDirectory;
  if (root === null) return '';
  const file = (await workspace.list(root))?.find(({ name }) => name.toLowerCase() === 'agents.md');
  const bytes = file && (await workspace.read(childOf(root, file.name)));
  const text = bytes ? decodeText(bytes).replaceAll('\r\n', '\n').trim() : '';
  return text.length > MAX_AGENTS_LENGTH
    ? `${clip(text, MAX_AGENTS_LENGTH)}\n[Cut. Read the file for the rest.]`
    : text;
}

/** What the model should know now. `told` stands in for whatever cannot be read at the moment. */
export async function observeSituation(
  store: FileStore & Pick<Runtime, 'hooks'>,
  chatId: string,
  told: Situation,
): Promise<Situation> {
  const { mode } = found(await store.db.chats.get(await rootChatId(store.db, chatId)), 'chat');
  // Without the draft: instructions that the agent wrote count only once the user has applied them.
  const workspace = await openWorkspace(store, chatId, { withDraft: false });
  const featureTopics: Situation = {};
  for (const { situation } of store.hooks) Object.assign(featureTopics, await situation?.(store, chatId));
  return {
    Mode: MODE_TEXT[mode],
    Folders: describeFolders(workspace),
    "The user's instructions": (await readSettings(store.db)).instructions.trim(),
    ...featureTopics,
    [AGENTS_TOPIC]: await readAgentsFile(workspace).catch((error: unknown) => {
      if (hasCode(error, 'lapsed_grant', 'folder_missing')) return told[AGENTS_TOPIC] ?? '';
      if (hasCode(error, 'file_too_large', 'disk_error')) return `It could not be read: ${error.message}`;
      throw error;
    }),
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
