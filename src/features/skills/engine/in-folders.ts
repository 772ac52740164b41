import { DeskhandError, hasCode } from '@/base/errors';
import { baseName, childOf, parentOf, relativeTo } from '@/base/paths';
import type { FileStore } from '@/core/workspace/disk/disk';
import { openWorkspace } from '@/core/workspace/open';
import type { Workspace } from '@/core/workspace/workspace';
import {
  commandNameOf,
  isManifest,
  SKILL_FILE,
  type SkillFile,
  type SkillSummary,
} from '@/features/skills/contract';
import { factsIn, parseManifest, sizeGuard } from './format';

/** Directories that hold a SKILL.md, at any depth. */
const SKILL_PLACES = ['.agents/skills', '.claude/skills', '.pi/skills'];
/** Single Markdown files, each a slash command. */
const COMMAND_PLACES = ['.claude/commands', '.pi/prompts'];
const MAX_IN_A_PLACE = 300;
const CLUTTER = ['.git', 'node_modules', '__pycache__'];

export interface Skill extends SkillSummary {
  files: () => Promise<SkillFile[]>;
}

async function filesBelow(workspace: Workspace, root: string): Promise<SkillFile[]> {
  const guard = sizeGuard();
  const files: SkillFile[] = [];
  const directories = [root];
  for (const directory of directories) {
    for (const { name, kind } of (await workspace.list(directory)) ?? []) {
      const path = childOf(directory, name);
      if (kind === 'directory' && !CLUTTER.includes(name)) directories.push(path);
      const bytes = kind === 'file' && (await workspace.read(path));
      if (!bytes) continue;
      guard(bytes.length);
      files.push({ path: relativeTo(root, path), bytes });
    }
  }
  return files;
}

/** `named` is what its place calls it. A command has that name whatever its fields say. */
async function skillIn(workspace: Workspace, path: string, named: string): Promise<Skill[]> {
  const isCommand = !isManifest(baseName(path));
  const found = { origin: 'folder' as const, path };
  try {
    const bytes = await workspace.read(path);
    if (!bytes) return [];
    const facts = factsIn(parseManifest(bytes, named));
    if (!isCommand)
      return [{ ...found, ...facts, enabled: true, files: () => filesBelow(workspace, parentOf(path)) }];
    const files = async (): Promise<SkillFile[]> => [{ path: SKILL_FILE, bytes }];
    return [{ ...found, ...facts, name: commandNameOf(named), onlyFor: 'user', enabled: true, files }];
  } catch (error) {
    if (!(error instanceof DeskhandError)) throw error;
    return [
      {
        ...found,
        name: commandNameOf(named),
        description: '',
        enabled: false,
        fault: error.message,
        files: async () => [],
      },
    ];
  }
}

async function skillsBelow(workspace: Workspace, place: string, areCommands: boolean): Promise<Skill[]> {
  const found: Promise<Skill[]>[] = [];
  // Grows as it is walked.
  const directories = [place];
  for (const directory of directories) {
    const entries = (await workspace.list(directory)) ?? [];
    const manifest = areCommands ? undefined : entries.find(({ name }) => isManifest(name));
    if (manifest) found.push(skillIn(workspace, childOf(directory, manifest.name), baseName(directory)));
    for (const { name, kind } of manifest ? [] : entries) {
      const path = childOf(directory, name);
      if (found.length >= MAX_IN_A_PLACE || directories.length > MAX_IN_A_PLACE) break;
      if (kind === 'directory' && !CLUTTER.includes(name)) directories.push(path);
      else if (areCommands && /\.md$/i.test(name) && !/^readme\./i.test(name))
        found.push(skillIn(workspace, path, relativeTo(place, path).slice(0, -3).replaceAll('/', ':')));
    }
  }
  return (await Promise.all(found)).flat();
}

/** Without the draft: a skill that the agent wrote counts only once the user has applied it. */
export async function folderSkills(
  store: FileStore,
  chatId: string,
  withCommands: boolean,
): Promise<Skill[]> {
  const workspace = await openWorkspace(store, chatId, { withDraft: false });
  const roots = new Set(
    [workspace.workingDirectory ?? [], workspace.mounts.map(({ folder }) => `/${folder.name}`)].flat(),
  );
  const found = [...roots].flatMap((root) =>
    [...SKILL_PLACES, ...(withCommands ? COMMAND_PLACES : [])].map((place) =>
      skillsBelow(workspace, `${root}/${place}`, COMMAND_PLACES.includes(place)).catch((error: unknown) => {
        // The file tools say so, once they are used on that folder.
        if (hasCode(error, 'lapsed_grant', 'secret_file', 'disk_error')) return [];
        throw error;
      }),
    ),
  );
  return (await Promise.all(found)).flat();
}
