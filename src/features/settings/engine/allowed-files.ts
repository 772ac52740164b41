import { z } from 'zod';
import { DeskhandError, found } from '@/base/errors';
import { relativeTo, resolvePath, isInside } from '@/base/paths';
import { defineUserOperation } from '@/core/operations/operation';
import { isAlwaysHidden } from '@/core/workspace/veil/names';

const input = z.object({
  folder_id: z.string(),
  path: z.string().trim().min(1).describe('Relative to the folder'),
});

const allowFile = defineUserOperation({
  name: 'allow_file',
  description: 'Let the agent use one file that is hidden from it. Tokens in it are still covered.',
  input,
  risk: 'record',
  async run({ folder_id: folderId, path: given }, { db, openDisk }) {
    const folder = found(await db.folders.get(folderId), 'folder');
    const root = `/${folder.name}`;
    const path = resolvePath(given, root);
    const details = { path: given };
    if (isAlwaysHidden(path))
      throw new DeskhandError(
        'never_allowed',
        `${given} is part of .git or of a mirror, and stays hidden.`,
        details,
      );
    if (!isInside(path, root) || (await openDisk(folder).stat(path))?.kind === 'directory')
      throw new DeskhandError('not_one_file', `${given} is not one file in that folder.`, details);
    await db.allowedFiles.put({ folderId, path: relativeTo(root, path) });
  },
});

const hideFile = defineUserOperation({
  name: 'hide_file',
  description: 'Hide an allowed file again.',
  input,
  risk: 'record',
  atomic: true,
  run: ({ folder_id: folderId, path }, { db }) => db.allowedFiles.delete([folderId, path]),
});

export const allowedFileOperations = [allowFile, hideFile] as const;
