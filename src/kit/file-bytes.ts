import type { Bytes } from '@/base/entries';
import { assertFileSize } from '@/core/workspace/disk/disk';

/** A file that the user picked. One that is too large is refused before it is read. */
export async function pickedFile(file: File): Promise<{ name: string; bytes: Bytes }> {
  assertFileSize(file.name, file.size);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}
