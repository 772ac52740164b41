import type { Bytes } from '@/base/entries';
import { hasCode } from '@/base/errors';
import { baseName } from '@/base/paths';
import { decodeText } from '@/base/text';
import { readCovered } from '@/core/workspace/veil/carried-blob';
import { readDevice, writeDevice } from '@/store/device-records';
import type { Writer } from './mirror-write';
import { decodeFile, encodeLine, FILE_LENGTH, idOf, type Line } from './record-file';
import { outdatedAmong } from './stale-lines';

const SMALL_BYTES = FILE_LENGTH / 4;
const MAX_SMALL_FILES = 50;

export async function linesIn(
  { db, folder }: Writer,
  path: string,
): Promise<{ bytes: Bytes; lines: Line[] } | null> {
  const bytes = await folder.read(path);
  try {
    return bytes && { bytes, lines: await decodeFile(db, path, bytes) };
  } catch (error) {
    // It stays as it is, for whoever can still mend it.
    if (hasCode(error, 'damaged_file')) return null;
    throw error;
  }
}

/** Folds files into fewer, without the lines that later ones have replaced. New files land before old ones go. */
export async function fold(writer: Writer, paths: string[], onlyIfOutdated: boolean): Promise<void> {
  const { db, folder, known, outbound } = writer;
  let kept = new Map<string, Line>();
  let folded: string[] = [];
  let size = 0;

  async function replace(): Promise<void> {
    const lines = [...kept.values()];
    const written = [
      ...(await folder.append(await Promise.all(lines.filter(({ value }) => value).map(outbound.line)))),
      ...(await folder.append(lines.filter(({ value }) => !value).map(encodeLine), true)),
    ];
    for (const path of written) known.add(path);
    for (const path of folded) known.delete(path);
    await writeDevice(db, 'mirrorFiles', [...known]);
    for (const path of folded) await folder.remove(path);
    [kept, folded, size] = [new Map(), [], 0];
  }

  for (const path of paths) {
    const lines = (await linesIn(writer, path))?.lines;
    if (!lines) continue;
    const outdated = await outdatedAmong(db, lines);
    const current = lines.filter((line) => !outdated.has(line));
    if (onlyIfOutdated && current.length === lines.length) continue;
    for (const line of current) kept.set(idOf(line), line);
    folded.push(path);
    if ((size += (await folder.sizeOf(path)) ?? 0) > FILE_LENGTH) await replace();
  }
  if (folded.length > 0) await replace();
}

/** Format 1 wrote secrets into the mirror. This takes them out of this device's directory, once. */
export async function coverOldFiles(writer: Writer): Promise<void> {
  const { db, folder, known, outbound } = writer;
  if (await readDevice(db, 'mirrorCovered')) return;
  for (const path of (await folder.list(`${folder.own}/attachments`)) ?? []) {
    const bytes = await folder.read(path);
    const covered = bytes && !readCovered(bytes) && (await outbound.blob({ hash: baseName(path), bytes }));
    if (covered && covered !== bytes) await folder.write(path, covered);
  }
  await outbound.thoroughly(async () =>
    fold(
      writer,
      (await folder.recordFiles(folder.own)).filter((path) => known.has(path)),
      false,
    ),
  );
  for (const path of (await folder.list(`${folder.own}/chats`)) ?? []) {
    const text = decodeText((await folder.read(path)) ?? new Uint8Array());
    const covered = await outbound.text(text);
    if (covered !== text) await folder.write(path, covered);
  }
  await writeDevice(db, 'mirrorCovered', true);
}

/** Keeps this device's directory to few files. */
export async function compact(writer: Writer): Promise<void> {
  const { folder, known } = writer;
  const paths = (await folder.recordFiles(folder.own)).filter((path) => known.has(path));
  if (paths.length <= MAX_SMALL_FILES) return;
  const sizes = await Promise.all(paths.map((path) => folder.sizeOf(path)));
  const small = paths.filter((_, index) => (sizes[index] ?? 0) < SMALL_BYTES);
  if (small.length > MAX_SMALL_FILES) await fold(writer, small, false);
}
