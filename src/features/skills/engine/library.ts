import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import { DeskhandError } from '@/base/errors';
import { rootChatId } from '@/core/chat/family';
import { readSettings } from '@/core/operations/settings';
import type { FileStore } from '@/core/workspace/disk/disk';
import { isCommandName } from '@/features/chats/contract';
import {
  commandNameOf,
  isManifest,
  SKILLS_MOUNT,
  type SkillFacts,
  type SkillFile,
  type StoredSkill,
} from '@/features/skills/contract';
import { atomically } from '@/store/db';
import { withEdit } from '@/store/edits';
import type { Store } from '@/store/store';
import { fillArguments } from './arguments';
import { factsIn, invalid, manifestOf, parseManifest, sizeGuard, skillsInZip } from './format';
import { folderSkills, type Skill } from './in-folders';
import tableScript from './shared/table.py?raw';

const NAMED_FILES = 50;

const BUILT_IN_FILES = Object.entries({
  ...import.meta.glob<string>(['./built-in/**', '!**/__pycache__'], {
    query: '?raw',
    import: 'default',
    eager: true,
  }),
  './built-in/dashboard/scripts/table.py': tableScript,
  './built-in/data-analysis/scripts/table.py': tableScript,
});

const BUILT_IN = [...new Set(BUILT_IN_FILES.map(([path]) => path.split('/')[2]))].map((directory) => {
  const root = `./built-in/${directory}/`;
  const files = BUILT_IN_FILES.filter(([path]) => path.startsWith(root)).map(([path, text]) => ({
    path: path.slice(root.length),
    bytes: new TextEncoder().encode(text),
  }));
  const { name, description } = manifestOf(files);
  return { name, description, origin: 'built-in' as const, files: async () => files };
});

function statedIn(files: StoredSkill['files'], name: string): Partial<SkillFacts> {
  const data = files.find(({ path }) => isManifest(path))?.data ?? '';
  try {
    return factsIn(parseManifest(fromBase64(data), name));
  } catch {
    // It came from a backup, unchecked. Loading it says what is wrong.
    return {};
  }
}

/** Of two with one name the first counts: the user's own, then a folder's, then a built-in one. */
export async function allSkills(
  store: FileStore,
  chatId: string | undefined,
  { withCommands = true } = {},
): Promise<Skill[]> {
  const { db } = store;
  const { disabledSkills = [] } = await readSettings(db);
  const own = (await db.skills.orderBy('name').toArray()).map(
    ({ name, description, enabled, files }): Skill => ({
      ...statedIn(files, name),
      name,
      description,
      enabled,
      origin: 'own',
      files: async () => files.map(({ path, data }) => ({ path, bytes: fromBase64(data) })),
    }),
  );
  const inFolders =
    chatId && (await db.chats.get(chatId)) ? await folderSkills(store, chatId, withCommands) : [];
  return [
    ...own,
    ...inFolders,
    ...BUILT_IN.map((skill) => ({ ...skill, enabled: !disabledSkills.includes(skill.name) })),
  ];
}

/** Those that the user, or the model, can start. */
export async function usableSkills(store: FileStore, chatId: string, by: 'user' | 'model'): Promise<Skill[]> {
  const enabled = (await allSkills(store, chatId, { withCommands: by === 'user' })).filter(
    (skill) => skill.enabled,
  );
  return enabled.filter(
    (skill) => enabled.find(({ name }) => name === skill.name) === skill && (skill.onlyFor ?? by) === by,
  );
}

/**
 * Mounts a skill's files for the chat, and returns what the model is told. `typed` is what followed its command,
 * if the user started it.
 */
export async function loadSkill(
  store: FileStore,
  chatId: string,
  wanted: string,
  typed?: string,
): Promise<string> {
  const name = commandNameOf(wanted);
  const usable = await usableSkills(store, chatId, typed === undefined ? 'model' : 'user');
  const skill = usable.find((one) => one.name === name);
  if (!skill) {
    const { fault, enabled } = (await allSkills(store, chatId)).find((one) => one.name === name) ?? {};
    if (fault) throw invalid(fault.replace(/^.*?skill: /, ''));
    throw new DeskhandError(
      'unknown_skill',
      enabled && typed === undefined
        ? `Only the user can start that, with /${name}.`
        : `There is no skill "${wanted}". There are: ${usable.map((one) => one.name).join(', ')}`,
      { name: wanted },
    );
  }
  const files = await skill.files();
  const manifest = manifestOf(files, name);
  // No file name may hold a colon.
  const mounted = name.replaceAll(':', '-');
  await store.db.loadedSkills.put({ chatId: await rootChatId(store.db, chatId), name: mounted, files });
  const root = `/${SKILLS_MOUNT}/${mounted}`;
  const template = manifest.body.replace(/\$\{CLAUDE_SKILL_DIR\}|\{baseDir\}/g, root);
  const body = typed === undefined ? template : fillArguments({ ...manifest, body: template }, typed);
  const others = files.map(({ path }) => path).filter((path) => !isManifest(path));
  const listed = [...others.slice(0, NAMED_FILES), ...(others.length > NAMED_FILES ? ['…'] : [])].join(', ');
  // First, so that it survives if a long skill is cut.
  const lead = [
    `The skill ${name} is mounted read-only at ${root}, where its relative paths start.`,
    listed && `Beside SKILL.md it has: ${listed}`,
    /(^|\s)!`|^```!/m.test(template) && 'A command after ! in it has not been run: run it yourself first.',
  ];
  return `${lead.filter(Boolean).join(' ')}\n\n${body}`;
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
      if (isCommandName(name)) {
        throw new DeskhandError(
          'skill_name_reserved',
          `/${name} is a command of Deskhand's own. Give the skill another name.`,
          { name },
        );
      }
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
