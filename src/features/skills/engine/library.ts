import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { DeskhandError, hasCode } from '@/base/errors';
import { baseName, childOf, relativeTo } from '@/base/paths';
import { rootChatId } from '@/core/chat/family';
import { readSettings } from '@/core/operations/settings';
import type { FileStore } from '@/core/workspace/disk/disk';
import { openWorkspace } from '@/core/workspace/open';
import type { Workspace } from '@/core/workspace/workspace';
import { isManifest, SKILLS_MOUNT, type SkillFile, type SkillSummary } from '@/features/skills/contract';
import { atomically } from '@/store/db';
import { withEdit } from '@/store/edits';
import type { Store } from '@/store/store';
import { invalid, manifestOf, parseManifest, sizeGuard, skillsInZip } from './format';
import tableScript from './shared/table.py?raw';

const PLACES = ['.agents/skills', '.claude/skills'];
const MAX_IN_A_PLACE = 100;
const NAMED_FILES = 50;
const CLUTTER = ['.git', 'node_modules', '__pycache__'];

const BUILT_IN_FILES = Object.entries({
  ...import.meta.glob<string>(['./built-in/**', '!**/__pycache__'], {
    query: '?raw',
    import: 'default',
    eager: true,
  }),
  './built-in/dashboard/scripts/table.py': tableScript,
  './built-in/data-analysis/scripts/table.py': tableScript,
});

interface Skill extends SkillSummary {
  files: () => Promise<SkillFile[]>;
}

const BUILT_IN = [...new Set(BUILT_IN_FILES.map(([path]) => path.split('/')[2]))].map((directory) => {
  const root = `./built-in/${directory}/`;
  const files = BUILT_IN_FILES.filter(([path]) => path.startsWith(root)).map(([path, text]) => ({
    path: path.slice(root.length),
    bytes: new TextEncoder().encode(text),
  }));
  const { name, description } = manifestOf(files);
  return { name, description, origin: 'built-in' as const, files: async () => files };
});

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

async function skillAt(workspace: Workspace, directory: string): Promise<Skill[]> {
  const skill = { origin: 'folder' as const, directory, files: () => filesBelow(workspace, directory) };
  try {
    const file = (await workspace.list(directory))?.find(({ name }) => isManifest(name));
    const bytes = file && (await workspace.read(childOf(directory, file.name)));
    if (!bytes) return [];
    const { name, description } = parseManifest(bytes, baseName(directory));
    return [{ ...skill, name, description, enabled: true }];
  } catch (error) {
    if (!(error instanceof DeskhandError)) throw error;
    return [{ ...skill, name: baseName(directory), description: '', enabled: false, fault: error.message }];
  }
}

/** Without the draft: a skill that the agent wrote counts only once the user has applied it. */
async function folderSkills(store: FileStore, chatId: string): Promise<Skill[]> {
  const workspace = await openWorkspace(store, chatId, { withDraft: false });
  const roots = new Set(
    [workspace.workingDirectory ?? [], workspace.mounts.map(({ folder }) => `/${folder.name}`)].flat(),
  );
  const found = [...roots].flatMap((root) =>
    PLACES.map(async (place) => {
      const path = `${root}/${place}`;
      const entries = await workspace.list(path).catch((error: unknown) => {
        // The file tools say so, once they are used on that folder.
        if (hasCode(error, 'lapsed_grant', 'secret_file', 'disk_error')) return null;
        throw error;
      });
      const directories = entries?.filter(({ kind }) => kind === 'directory').slice(0, MAX_IN_A_PLACE) ?? [];
      return Promise.all(directories.map(({ name }) => skillAt(workspace, childOf(path, name))));
    }),
  );
  return (await Promise.all(found)).flat(2);
}

/** Of two with one name the first counts: the user's own, then a folder's, then a built-in one. */
export async function allSkills(store: FileStore, chatId: string | undefined): Promise<Skill[]> {
  const { db } = store;
  const { disabledSkills = [] } = await readSettings(db);
  const own = (await db.skills.orderBy('name').toArray()).map(
    ({ name, description, enabled, files }): Skill => ({
      name,
      description,
      enabled,
      origin: 'own',
      files: async () => files.map(({ path, data }) => ({ path, bytes: fromBase64(data) })),
    }),
  );
  const inFolders = chatId && (await db.chats.get(chatId)) ? await folderSkills(store, chatId) : [];
  return [
    ...own,
    ...inFolders,
    ...BUILT_IN.map((skill) => ({ ...skill, enabled: !disabledSkills.includes(skill.name) })),
  ];
}

export async function usableSkills(store: FileStore, chatId: string | undefined): Promise<Skill[]> {
  const enabled = (await allSkills(store, chatId)).filter((skill) => skill.enabled);
  return enabled.filter((skill) => enabled.find(({ name }) => name === skill.name) === skill);
}

/** Mounts a skill's files for the chat, and returns what the model is told. */
export async function loadSkill(store: FileStore, chatId: string, wanted: string): Promise<string> {
  const name = wanted.replace(/^\//, '').toLowerCase();
  const usable = await usableSkills(store, chatId);
  const skill = usable.find((one) => one.name === name);
  if (!skill) {
    const fault = (await allSkills(store, chatId)).find((one) => one.name === name)?.fault;
    if (fault) throw invalid(fault.replace(/^.*?skill: /, ''));
    throw new DeskhandError(
      'unknown_skill',
      `There is no skill "${wanted}". There are: ${usable.map((one) => one.name).join(', ')}`,
      { name: wanted },
    );
  }
  const files = await skill.files();
  const { body } = manifestOf(files, name);
  await store.db.loadedSkills.put({ chatId: await rootChatId(store.db, chatId), name, files });
  const root = `/${SKILLS_MOUNT}/${name}`;
  const others = files.map(({ path }) => path).filter((path) => !isManifest(path));
  const listed = [...others.slice(0, NAMED_FILES), ...(others.length > NAMED_FILES ? ['…'] : [])].join(', ');
  // First, so that it survives if a long skill is cut.
  return `The skill ${name} is mounted read-only at ${root}, where its relative paths start.${listed && ` Beside SKILL.md it has: ${listed}`}\n\n${body}`;
}

interface NewSkill {
  files: SkillFile[];
  directory?: string;
  /** The name under which it is stored now. */
  replaces?: string;
}

/** Stores all of them or none, and returns their names. */
export function storeSkills(store: Store, skills: NewSkill[]): Promise<string[]> {
  const { db, now, newId } = store;
  const parsed = skills.map((skill) => {
    const guard = sizeGuard();
    for (const { bytes } of skill.files) guard(bytes.length);
    return { ...skill, ...manifestOf(skill.files, skill.directory ?? skill.replaces) };
  });
  return atomically(db, async () => {
    for (const { name, description, files, replaces = '' } of parsed) {
      if (name !== replaces && (await db.skills.get({ name }))) {
        throw new DeskhandError(
          'skill_exists',
          `You have a skill named ${name} already. Remove or rename it first.`,
          { name },
        );
      }
      const { id = newId(), enabled = true, edits } = (await db.skills.get({ name: replaces })) ?? {};
      await db.skills.put({
        id,
        name,
        description,
        enabled,
        files: files.map(({ path, bytes }) => ({ path, data: toBase64(bytes) })),
        edits: await withEdit(store, edits),
        updatedAt: now(),
      });
    }
    return parsed.map(({ name }) => name);
  });
}

export function importSkills(store: Store, archive: SkillFile['bytes']): Promise<string[]> {
  return storeSkills(store, skillsInZip(archive));
}
