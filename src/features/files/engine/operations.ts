import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { baseName, childOf, parentOf, relativeTo } from '@/base/paths';
import { defineUserOperation } from '@/core/operations/operation';
import { assertFileSize } from '@/core/workspace/disk/disk';
import { isInGitDirectory } from '@/core/workspace/guards';
import { walkFiles } from '@/core/workspace/search/walk';
import { applyNow } from './apply-now';
import { saveFile } from './save';

const MAX_UPLOADS = 1000;
const MAX_UPLOAD_MEGABYTES = 128;
const MAX_ZIP_MEGABYTES = 512;

const pathInput = z.object({ path: z.string().min(1) });

const browseDirectory = defineUserOperation({
  name: 'browse_directory',
  description: 'List a directory for the file browser, ignored files included.',
  input: pathInput,
  risk: 'read',
  async run({ path }, context) {
    const workspace = await context.workspace();
    return ((await workspace.list(workspace.resolve(path))) ?? []).filter(
      ({ name }) => !isInGitDirectory(name),
    );
  },
});

const openFile = defineUserOperation({
  name: 'open_file',
  description: "Get a file's bytes, or null if it does not exist.",
  input: pathInput,
  risk: 'read',
  async run({ path }, context) {
    const workspace = await context.workspace();
    return workspace.read(workspace.resolve(path));
  },
});

const locateFiles = defineUserOperation({
  name: 'locate_files',
  description: 'Give the whole path of each that names a file, and null for the others.',
  input: z.object({ paths: z.array(z.string()) }),
  risk: 'read',
  async run({ paths }, context) {
    const workspace = await context.workspace();
    async function locate(written: string): Promise<string | null> {
      const path = workspace.resolve(written);
      return (await workspace.stat(path))?.kind === 'file' ? path : null;
    }
    return Promise.all(paths.map((path) => locate(path).catch(() => null)));
  },
});

const uploadFiles = defineUserOperation({
  name: 'upload_files',
  description: 'Put new files into a directory. It never overwrites.',
  input: pathInput.extend({
    files: z.array(z.object({ name: z.string().min(1), content: z.instanceof(Blob) })),
  }),
  risk: 'edit',
  async run({ path: directory, files }, context) {
    const workspace = await context.workspace();
    const size = files.reduce((sum, { content }) => sum + content.size, 0);
    if (files.length > MAX_UPLOADS || size > MAX_UPLOAD_MEGABYTES * 1024 * 1024) {
      const details = { path: directory, files: MAX_UPLOADS, megabytes: MAX_UPLOAD_MEGABYTES };
      throw new DeskhandError(
        'too_many_files',
        `One upload can have ${MAX_UPLOADS} files and ${MAX_UPLOAD_MEGABYTES} MB.`,
        details,
      );
    }
    for (const { name, content } of files) {
      const path = workspace.resolve(childOf(directory, name));
      assertFileSize(path, content.size);
      await workspace.write(path, new Uint8Array(await content.arrayBuffer()));
      if (!workspace.changes.some((change) => change.path === path && change.before === null))
        throw new DeskhandError('already_exists', `${path} already exists, so nothing was added.`, { path });
    }
    return applyNow(context);
  },
});

const movePath = defineUserOperation({
  name: 'move_path',
  description: 'Rename a file or directory on the disk. It can be undone.',
  input: pathInput.extend({ new_path: z.string().min(1) }),
  risk: 'edit',
  run: (input, context): ReturnType<typeof applyNow> =>
    context.invoke('rename_file', input).then(() => applyNow(context)),
});

const removePath = defineUserOperation({
  name: 'remove_path',
  description: 'Delete a file or directory from the disk. It can be undone.',
  input: pathInput,
  risk: 'edit',
  run: (input, context): ReturnType<typeof applyNow> =>
    context.invoke('delete_file', input).then(() => applyNow(context)),
});

const zipDirectory = defineUserOperation({
  name: 'zip_directory',
  description: 'Pack a directory as a ZIP file to download, without secret files and .git.',
  input: pathInput,
  risk: 'read',
  async run(request, context) {
    const { Zip, ZipDeflate } = await import('fflate');
    const workspace = await context.workspace();
    const root = workspace.resolve(request.path);
    const parts: Blob[] = [];
    const zip = new Zip((error, chunk) => {
      if (error) throw error;
      parts.push(new Blob([chunk]));
    });
    let size = 0;
    for (const path of await walkFiles(workspace, root, { includeIgnored: true })) {
      const bytes = await workspace.read(path);
      if (!bytes) continue;
      if ((size += bytes.length) > MAX_ZIP_MEGABYTES * 1024 * 1024)
        throw new DeskhandError('zip_too_large', `A ZIP file can hold ${MAX_ZIP_MEGABYTES} MB.`, {
          megabytes: MAX_ZIP_MEGABYTES,
        });
      const entry = new ZipDeflate(relativeTo(parentOf(root), path));
      zip.add(entry);
      entry.push(bytes, true);
    }
    zip.end();
    return new File(parts, `${baseName(root)}.zip`, { type: 'application/zip' });
  },
});

/** The Files screen's own. Those that write are called with `OWN_FILES` as their chat. */
export const ownFileOperations = [
  browseDirectory,
  openFile,
  locateFiles,
  saveFile,
  uploadFiles,
  movePath,
  removePath,
  zipDirectory,
] as const;
