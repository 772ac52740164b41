import { z } from 'zod';
import type { Bytes, Stat } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import type { Workspace } from '@/core/workspace/workspace';

export const pathInput = z.string().min(1);

export const encodingInput = z.string().optional().describe('If not UTF-8, e.g. gbk');

export async function statExisting(workspace: Workspace, path: string): Promise<Stat> {
  const stat = await workspace.stat(path);
  if (stat) return stat;
  const shown = workspace.show(path);
  throw new DeskhandError('not_found', `${shown} does not exist. Find it with list_directory.`, {
    path: shown,
  });
}

export async function readExisting(workspace: Workspace, path: string): Promise<Bytes> {
  return workspace.cover(path, await readTrueExisting(workspace, path));
}

/** With its secrets, so not for the model to see. */
export async function readTrueExisting(workspace: Workspace, path: string): Promise<Bytes> {
  const bytes = path === '/' ? null : await workspace.readTrue(path);
  if (bytes) return bytes;
  await statExisting(workspace, path);
  const shown = workspace.show(path);
  throw new DeskhandError('is_directory', `${shown} is a directory. Use list_directory.`, { path: shown });
}

export function notText(path: string): DeskhandError {
  return new DeskhandError('binary_file', `${path} is a binary file, not text.`, { path });
}

export function wrongEncoding(path: string, encoding = 'UTF-8'): DeskhandError {
  return new DeskhandError(
    'wrong_encoding',
    `${path} is not valid ${encoding}, so this would damage its other bytes. Use patch_file with its real \`encoding\`, such as gbk or windows-1252.`,
    { path, encoding },
  );
}
