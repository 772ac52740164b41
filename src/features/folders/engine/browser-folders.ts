import { z } from 'zod';
import { DeskhandError, found } from '@/base/errors';
import { childOf, relativeTo, resolvePath } from '@/base/paths';
import { defineUserOperation } from '@/core/operations/operation';
import { assertFileSize, type Disk, type FileStore } from '@/core/workspace/disk/disk';
import { SAMPLE_NAME, type Folder } from '@/core/workspace/records';
import { COPIES_LOCK } from './forget';
import { registerFolder } from './known-folders';

const MAX_FILES = 20_000;
const MAX_MEGABYTES = 512;

interface Upload {
  path: string;
  content: Blob;
}

/** Fills a folder that is new, so there is nothing to review or to undo. A failure leaves no part of it. */
async function createFolder(store: FileStore, name: string, files: Upload[]): Promise<Folder> {
  const size = files.reduce((sum, { content }) => sum + content.size, 0);
  if (files.length > MAX_FILES || size > MAX_MEGABYTES * 1024 * 1024) {
    throw new DeskhandError(
      'import_too_large',
      `An import can have ${MAX_FILES} files and ${MAX_MEGABYTES} MB.`,
      {
        files: MAX_FILES,
        megabytes: MAX_MEGABYTES,
      },
    );
  }
  for (const { path, content } of files) assertFileSize(path, content.size);
  return store.withLock(COPIES_LOCK, () => fillFolder(store, name, files));
}

async function fillFolder(store: FileStore, name: string, files: Upload[]): Promise<Folder> {
  const folder = await registerFolder(store, name, null);
  try {
    const disk = store.openDisk(folder);
    for (const { path, content } of files) {
      const bytes = new Uint8Array(await content.arrayBuffer());
      await disk.write(resolvePath(`./${path}`, `/${folder.name}`), bytes, async () => {});
    }
    return folder;
  } catch (error) {
    await store.openDisk(folder).erase?.();
    await store.db.folders.delete(folder.id);
    throw error;
  }
}

export const importFolder = defineUserOperation({
  name: 'import_folder',
  description: "Copy files into a new folder in the browser's own storage.",
  input: z.object({
    name: z.string(),
    files: z.array(z.object({ path: z.string(), content: z.instanceof(Blob) })),
  }),
  risk: 'record',
  run: async ({ name, files }, context) => (await createFolder(context, name, files)).id,
});

export const createSampleFolder = defineUserOperation({
  name: 'create_sample_folder',
  description: "Make a copy of the sample project in the browser's own storage.",
  input: z.object({}),
  risk: 'record',
  async run(_input, context) {
    const { SAMPLE_FILES } = await import('./sample-project');
    const files = Object.entries(SAMPLE_FILES).map(([path, text]) => ({ path, content: new Blob([text]) }));
    return (await createFolder(context, SAMPLE_NAME, files)).id;
  },
});

async function* filesBelow(disk: Disk, directory: string): AsyncGenerator<string> {
  for (const { name, kind } of (await disk.list(directory)) ?? []) {
    if (kind === 'file') yield childOf(directory, name);
    else yield* filesBelow(disk, childOf(directory, name));
  }
}

/** Reads the disk, not a workspace: this is the user's way to get everything back, secrets included. */
export const zipFolder = defineUserOperation({
  name: 'zip_folder',
  description: 'Pack a whole folder as a ZIP file, for the user to download.',
  input: z.object({ folder_id: z.string() }),
  risk: 'read',
  async run({ folder_id: id }, { db, openDisk }) {
    const { Zip, ZipDeflate } = await import('fflate');
    const folder = found(await db.folders.get(id), 'folder');
    const disk = openDisk(folder);
    const parts: Blob[] = [];
    const zip = new Zip((error, chunk) => {
      if (error) throw error;
      parts.push(new Blob([chunk]));
    });
    for await (const path of filesBelow(disk, `/${folder.name}`)) {
      const entry = new ZipDeflate(relativeTo('/', path));
      zip.add(entry);
      entry.push(found((await disk.read(path)) ?? undefined, 'file'), true);
    }
    zip.end();
    return new File(parts, `${folder.name}.zip`, { type: 'application/zip' });
  },
});
