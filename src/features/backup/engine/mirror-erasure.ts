import { baseName } from '@/base/paths';
import { changeOf } from '@/store/change-log';
import type { Db } from '@/store/db';
import { idsIn } from '@/store/ids';
import { withoutText } from '@/store/record-id';
import { fold, linesIn } from './mirror-compact';
import type { Writer } from './mirror-write';
import { idOf, withoutRecords } from './record-file';
import { erasedAmong, outdatedAmong } from './stale-lines';

async function isDropped(db: Db, hash: string): Promise<boolean> {
  return (await db.stamps.get(idOf({ table: 'blobs', key: hash })))?.deleted === true;
}

/** The file keeps its name, so that its device does not take it for lost. */
async function clearInPlace(writer: Writer, path: string): Promise<void> {
  const { db, folder } = writer;
  const file = await linesIn(writer, path);
  const outdated = await outdatedAmong(db, file?.lines ?? []);
  const holdsText = file?.lines.some(({ key, value }) => !value && String(withoutText(key)) !== String(key));
  if (file && (outdated.size > 0 || holdsText))
    await folder.write(path, withoutRecords(file.bytes, new Set([...outdated].map(idOf))));
}

/**
 * Takes erased text out of the directories of `devices`. That includes other devices' directories, since the profile
 * that wrote one may be gone. Lines go before the contents that they name, or their files would count as damaged.
 */
export async function clearErased(writer: Writer, devices: string[]): Promise<void> {
  const { db, folder, known } = writer;
  for (const device of devices) {
    const paths = await folder.recordFiles(device);
    const read = paths.filter((path) => known.has(path));
    if (device === folder.own) await fold(writer, read, true);
    else for (const path of read) await clearInPlace(writer, path);

    for (const path of (await folder.list(`${device}/chats`)) ?? []) {
      const key = idsIn(baseName(path)).at(-1) ?? '';
      if ((await erasedAmong(db, [{ table: 'chats', key }])).size > 0) await folder.remove(path);
    }
    // A file that has not been read yet may name contents that nothing here does.
    if (device !== folder.own && read.length < paths.length) continue;
    for (const path of (await folder.list(`${device}/attachments`)) ?? [])
      if (await isDropped(db, baseName(path))) await folder.remove(path);
  }
}

/** Another device clears away the contents that it no longer needs. This has those written again that are needed here. */
export async function restock({ db, folder }: Writer, devices: string[]): Promise<void> {
  const lists = await Promise.all(devices.map((device) => folder.list(`${device}/attachments`)));
  const present = new Set(lists.flatMap((paths) => paths ?? []).map(baseName));
  const missing = (await db.blobs.toCollection().primaryKeys()).filter((hash) => !present.has(hash));
  await db.changes.bulkPut(missing.map((hash) => changeOf('blobs', hash)));
}
