import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import type { Table } from 'dexie';
import { z } from 'zod';
import { decodeText } from '@/base/text';
import type { Db } from '@/store/db';
import { editsOfFormat1 } from '@/store/edits';
import { startCopying } from '@/store/change-log';
import { edits, text } from '@/store/shapes';
import { defineTable } from '@/store/table';
import { isManifest, type LoadedSkill, type StoredSkill } from './contract';

declare module '@/store/db' {
  interface Db {
    skills: Table<StoredSkill, string>;
    loadedSkills: Table<LoadedSkill, [string, string]>;
  }
}

const textOf = ({ data }: StoredSkill['files'][number]): string => decodeText(fromBase64(data).slice());

function isSame(a: StoredSkill, b: StoredSkill | undefined): boolean {
  const contentOf = ({ name, description, files }: StoredSkill): string =>
    JSON.stringify([name, description, files.map(({ path, data }) => [path, data])]);
  return b !== undefined && contentOf(a) === contentOf(b);
}

/** The skill under a name that ends as its id does. */
function setApart(skill: StoredSkill): StoredSkill {
  const name = `${skill.name.slice(0, 56).replace(/-$/, '')}-${skill.id.slice(-6)}`;
  const files = skill.files.map((file) => {
    if (!isManifest(file.path)) return file;
    const manifest = textOf(file).replace(/^name:.*/m, `name: ${name}`);
    return { ...file, data: toBase64(new TextEncoder().encode(manifest)) };
  });
  return { ...skill, name, files };
}

/** Skills go by name, and two devices can each make one of the same. All agree that the older keeps it. */
async function withFreeNames(db: Db, rows: StoredSkill[], from: 'backup' | 'mirror'): Promise<StoredSkill[]> {
  const named: StoredSkill[] = [];
  for (const skill of rows) {
    const rivals = await db.skills.where({ name: skill.name }).toArray();
    const rival = rivals.find((other) => !rows.some(({ id }) => id === other.id));
    const yields = rival && (from === 'backup' || rival.id < skill.id);
    if (rival && !yields) await db.skills.put(setApart(rival));
    named.push(yields ? setApart(skill) : skill);
  }
  return named;
}

const skills = defineTable('skills', {
  indexes: 'id, name',
  erasedWith: {},
  erasure: {
    final: true,
    isWrittenBy: ({ name }, operation, input) =>
      operation.endsWith('_skill') && [input.name, input.replaces, input.directory].includes(name),
  },
  copies: {
    shape: z.object({
      id: text,
      name: text.regex(/^[a-z\d-]+$/),
      description: text,
      files: z.array(z.object({ path: text, data: z.base64() })),
      edits,
    }),
    merge: (later, earlier, id) => (isSame(later, earlier) ? [later] : [later, setApart({ ...earlier, id })]),
    onArrival: withFreeNames,
    fromBackup: {
      // The user's own stays in use until they have seen what would replace it.
      disarm(skill, own) {
        if (!own) return { ...skill, enabled: false };
        return isSame(skill, own) && (own.enabled || !skill.enabled) ? skill : null;
      },
      describe: ({ name, description, files }) => ({
        effect: 'instructs',
        title: name,
        text: [description, ...files.map((file) => (isManifest(file.path) ? textOf(file) : file.path))].join(
          '\n',
        ),
      }),
    },
    async coverFiles(skill, cover) {
      const covered = skill.files.map(async ({ path, data }) => ({
        path,
        data: toBase64(await cover(fromBase64(data).slice())),
      }));
      return { ...skill, files: await Promise.all(covered) };
    },
    isLarge: true,
  },
  fork: 'skip',
  migrations: { 2: { row: (row) => ({ ...row, edits: editsOfFormat1(row.updatedAt) }) } },
});

const loadedSkills = defineTable('loadedSkills', {
  indexes: '[chatId+name], chatId',
  erasedWith: { chatId: 'chats' },
  erasure: 'plain',
  copies: {
    shape: z.object({
      chatId: text,
      name: text.regex(/^[a-z\d-]+$/),
      files: z.array(z.object({ path: text, bytes: z.instanceof(Uint8Array) })),
    }),
    merge: 'whole',
    // They are files that the chat's history refers to, and nothing runs them by itself.
    fromBackup: 'harmless',
    async coverFiles(skill, cover) {
      const covered = skill.files.map(async ({ path, bytes }) => ({ path, bytes: await cover(bytes) }));
      return { ...skill, files: await Promise.all(covered) };
    },
    isLarge: true,
  },
  fork: 'copy',
  migrations: { 2: { database: (transaction) => startCopying(transaction, 'loadedSkills') } },
});

export const skillTables = [skills, loadedSkills];
