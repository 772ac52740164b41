import type { Bytes, OpenEntry } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import { isInside, relativeTo, segmentsOf } from '@/base/paths';
import { rootChatId } from '@/core/chat/family';
import type { Disk } from '@/core/workspace/disk/disk';
import type { Mount } from '@/core/workspace/disk/grants';
import { SKILLS_MOUNT } from '@/features/skills/contract';
import type { Db } from '@/store/db';

function fixedDisk(load: () => Promise<Map<string, Bytes>>): Disk {
  let files: Promise<Map<string, Bytes>> | undefined;
  const read = async (path: string): Promise<Bytes | null> =>
    (await (files ??= load())).get(path)?.slice() ?? null;
  async function open(directory: string): Promise<OpenEntry[] | null> {
    const entries = new Map<string, OpenEntry>();
    for (const [path, content] of await (files ??= load())) {
      if (path === directory || !isInside(path, directory)) continue;
      const [name = '', ...rest] = segmentsOf(relativeTo(directory, path));
      entries.set(name, rest.length > 0 ? { name, kind: 'directory' } : { name, kind: 'file', content });
    }
    return entries.size > 0 ? [...entries.values()] : null;
  }
  const refuse = (): Promise<never> =>
    Promise.reject(
      new DeskhandError('read_only_folder', "A skill's files are read-only.", { path: `/${SKILLS_MOUNT}` }),
    );
  return {
    read,
    open,
    list: open,
    async stat(path) {
      const bytes = await read(path);
      return bytes ? { kind: 'file', size: bytes.length } : (await open(path)) && { kind: 'directory' };
    },
    write: refuse,
    create: refuse,
    move: refuse,
    unreachable: async () => [],
    remove: refuse,
    cleanUp: refuse,
    assertWritable: refuse,
  };
}

/** The files of the skills that a chat has loaded, if it has. They are read from the database on first use. */
export async function skillMounts(db: Db, id: string): Promise<Mount[]> {
  const chatId = await rootChatId(db, id);
  if ((await db.loadedSkills.where({ chatId }).count()) === 0) return [];
  const disk = fixedDisk(async () => {
    const skills = await db.loadedSkills.where({ chatId }).toArray();
    return new Map(
      skills.flatMap(({ name, files }) =>
        files.map(({ path, bytes }) => [`/${SKILLS_MOUNT}/${name}/${path}`, bytes] as const),
      ),
    );
  });
  return [
    { folder: { id: SKILLS_MOUNT, name: SKILLS_MOUNT, handle: null, updatedAt: 0 }, writable: false, disk },
  ];
}
