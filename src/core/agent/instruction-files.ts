import { DeskhandError, hasCode } from '@/base/errors';
import { childOf, parentOf, segmentsOf } from '@/base/paths';
import { clip, decodeText } from '@/base/text';
import type { Situation } from '@/core/chat/records';
import type { Step } from '@/core/chat/transcript';
import { requestOf } from '@/core/operations/call-request';
import { isDependency } from '@/core/workspace/veil/names';
import type { Workspace } from '@/core/workspace/workspace';
import type { Db } from '@/store/db';
import { cutInstructions, isInstructionTopic, NESTED_TOPIC, TOP_TOPIC } from './instruction-topics';

const MAX_LENGTH = 32_000;
/** Looked into before one step. */
const MAX_DIRECTORIES = 100;

/** Of a directory's, the first that has any text counts. */
const FILES = ['agents.md', 'claude.md', '.claude/claude.md'];
/** What git writes in place of a symbolic link where it cannot make one, as on Windows. */
const LINK_AS_TEXT = /^(\.\/)?(\.claude\/)?(claude|agents)\.md$/i;

/** The path as it is spelled there, in any letter case. */
async function findIn(
  workspace: Workspace,
  directory: string,
  relative: string,
): Promise<string | undefined> {
  let path = directory;
  for (const part of relative.split('/')) {
    const entry = (await workspace.list(path))?.find(({ name }) => name.toLowerCase() === part);
    if (!entry) return undefined;
    path = childOf(path, entry.name);
  }
  return path;
}

async function instructionsIn(
  workspace: Workspace,
  directory: string,
): Promise<[path: string, text: string] | null> {
  let unreadable: [string, string] | null = null;
  const names = ((await workspace.list(directory)) ?? []).map(({ name }) => name.toLowerCase());
  for (const file of FILES.filter((one) => names.includes(one.split('/')[0] ?? ''))) {
    const path = await findIn(workspace, directory, file);
    if (!path) continue;
    try {
      const bytes = await workspace.read(path);
      const text = bytes ? decodeText(bytes).replaceAll('\r\n', '\n').trim() : '';
      if (text && !LINK_AS_TEXT.test(text)) return [path, cutInstructions(text, MAX_LENGTH)];
    } catch (error) {
      if (!hasCode(error, 'file_too_large', 'disk_error')) throw error;
      unreadable ??= [path, `It could not be read: ${clip(error.message, 300)}`];
    }
  }
  return unreadable;
}

/** What the model has named, read or written since its latest answer began, also through a command or an `@`. */
async function touchedPaths(db: Db, workspace: Workspace, chatId: string, steps: Step[]): Promise<string[]> {
  const latest = steps.findLast(({ entry }) => entry.kind === 'assistant');
  const named = (latest?.calls ?? []).flatMap((call) => {
    const { path, new_path: newPath } = requestOf(call).input ?? {};
    const wentThrough = call.state.status === 'done' && !call.state.failure;
    return [path, newPath].filter((one): one is string => wentThrough && typeof one === 'string');
  });
  const since = latest?.entry.createdAt ?? 0;
  const seen = (await db.seen.where({ chatId }).toArray()).filter(({ at }) => at >= since);
  const resolved = named.flatMap((path) => {
    try {
      return [workspace.resolve(path)];
    } catch {
      // The argument of an MCP tool, which names no file here.
      return [];
    }
  });
  return [...resolved, ...seen.map(({ path }) => parentOf(path))];
}

/**
 * The working folder's instruction file, and that of each directory in which the model has worked. One that it has
 * been `told` of is read again, so that it hears of a change.
 */
export async function instructionTopics(
  db: Db,
  workspace: Workspace,
  { chatId, steps, told }: { chatId: string; steps: Step[]; told: Situation },
): Promise<Situation> {
  const root = workspace.workingDirectory;
  const earlier = Object.keys(told).filter((topic) => told[topic] && isInstructionTopic(topic));
  const directoryOf = (topic: string): string | null =>
    topic.startsWith(TOP_TOPIC)
      ? root
      : parentOf(topic.slice(NESTED_TOPIC.length)).replace(/\/\.claude$/i, '');
  const granted = workspace.mounts.filter(({ disk }) => !disk).map(({ folder }) => folder.name);
  const directories = new Set([root, ...earlier.map(directoryOf)].filter((path) => path !== null));
  const room = directories.size + MAX_DIRECTORIES;
  for (const path of await touchedPaths(db, workspace, chatId, steps)) {
    // Outermost first, so that the nearest file has the last word.
    const parts = segmentsOf(path);
    for (let depth = 1; depth <= parts.length && directories.size < room; depth++)
      directories.add(`/${parts.slice(0, depth).join('/')}`);
  }

  const topics: Situation = Object.fromEntries(earlier.map((topic) => [topic, '']));
  for (const directory of directories) {
    if (!granted.includes(segmentsOf(directory)[0] ?? '') || isDependency(childOf(directory, 'AGENTS.md')))
      continue;
    if (/\/\.claude$/i.test(directory)) continue;
    try {
      const [path, text] = (await instructionsIn(workspace, directory)) ?? [];
      if (path && text)
        topics[directory === root ? TOP_TOPIC + workspace.show(path) : NESTED_TOPIC + path] = text;
    } catch (error) {
      if (!(error instanceof DeskhandError)) throw error;
      // What cannot be read at the moment stays as it was told.
      for (const topic of earlier) if (directoryOf(topic) === directory) topics[topic] = told[topic] ?? '';
    }
  }
  return topics;
}
