import { keep, type Contents } from '@/core/workspace/blobs';
import { DIRECTORY, type Version } from '@/core/workspace/records';
import type { Disk } from './disk';

/** What is at a path now. A file's bytes go into `contents`. */
export async function versionOn(disk: Disk, path: string, contents: Contents = new Map()): Promise<Version> {
  const bytes = await disk.read(path);
  if (bytes) return keep(contents, bytes);
  return (await disk.stat(path))?.kind === 'directory' ? DIRECTORY : null;
}
