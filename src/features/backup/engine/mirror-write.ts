import { changeOf } from '@/store/change-log';
import { atomically, type Db } from '@/store/db';
import { readDevice, writeDevice, type Change } from '@/store/device-records';
import type { StoredRecord } from '@/store/table';
import { parseRecordId, type RecordKey } from '@/store/record-id';
import { copiedTables, type CopiedTable } from './copied';
import type { MirrorFolder } from './mirror-folder';
import type { Outbound } from './outbound';
import { atRest, hasErasure } from './record-file';
import { ownVersion, stampOf, type Version } from './versions';

const PAGE = 500;

export interface Writer {
  db: Db;
  folder: MirrorFolder;
  /** The files that need no reading. Whatever is written joins them. */
  known: Set<string>;
  outbound: Outbound;
}

/** Has every record written again, for a folder that does not hold them. */
export async function markEverything(db: Db): Promise<void> {
  for (const table of (await copiedTables(db)).keys()) {
    await atomically(db, async () => {
      const keys = (await db.table(table).toCollection().primaryKeys()) as RecordKey[];
      await db.changes.bulkPut(keys.map((key) => changeOf(table, key)));
    });
  }
}

/** Stamps the changed records. A blob comes without its bytes, which can be large. */
async function stampAll(db: Db, changes: Change[]): Promise<Version[]> {
  const tables = await copiedTables(db);
  const stamps = await db.stamps.bulkGet(changes.map(({ id }) => id));
  const versions = await Promise.all(
    changes.map(async (change, index) => {
      const [table, named] = parseRecordId(change.id);
      const { key = named } = change;
      const value: StoredRecord | undefined =
        table === 'blobs' ? (change.deleted ? undefined : { hash: key }) : await db.table(table).get(key);
      return ownVersion(tables.get(table) as CopiedTable, key, value, stamps[index], change);
    }),
  );
  await db.stamps.bulkPut(versions.map(stampOf));
  if (await hasErasure(db, versions)) await writeDevice(db, 'mirrorHoldsErased', true);
  const chatIds = versions.flatMap(({ table, key, value }) =>
    table === 'chats' ? [key] : table === 'calls' && value ? [value.chatId] : [],
  );
  await writeDevice(db, 'staleCopies', [
    ...new Set([...((await readDevice(db, 'staleCopies')) ?? []), ...(chatIds as string[])]),
  ]);
  return versions;
}

/** Whether the blob's bytes are in the mirror now. */
async function writeAttachment({ db, folder, outbound }: Writer, hash: string): Promise<boolean> {
  const path = `${folder.own}/attachments/${hash}`;
  const blob = await db.blobs.get(hash);
  const bytes = blob && (await outbound.blob(blob));
  if (bytes && (await folder.sizeOf(path)) !== bytes.length) await folder.write(path, bytes);
  return bytes !== undefined;
}

async function writeBatch(writer: Writer, pick: () => Promise<Change[]>): Promise<Version[]> {
  const { db, folder, known, outbound } = writer;
  const [changes, versions] = await atomically(db, async () => {
    const picked = await pick();
    return [picked, picked.length > 0 ? await stampAll(db, picked) : []] as const;
  });
  const tables = await copiedTables(db);
  const travelling: Version[] = [];
  for (const version of versions.flatMap(
    (line) => atRest(tables.get(line.table) as CopiedTable, line) ?? [],
  )) {
    // A blob that this device no longer needs may still be needed by another, so its deletion stays here.
    const isBlob = version.table === 'blobs';
    if (!isBlob || (await writeAttachment(writer, String(version.key)))) travelling.push(version);
  }
  const lines = await outbound.thoroughly(() => Promise.all(travelling.map(outbound.line)));
  for (const path of await folder.append(lines, changes[0]?.deleted === 1)) known.add(path);
  await atomically(db, async () => {
    const current = await db.changes.bulkGet(changes.map(({ id }) => id));
    await db.changes.bulkDelete(
      changes.filter(({ revision }, index) => current[index]?.revision === revision).map(({ id }) => id),
    );
    await writeDevice(db, 'mirrorFiles', [...known]);
  });
  return versions;
}

/** Writes what has changed since the last time. */
export async function writeChanges(writer: Writer): Promise<void> {
  const waiting = (deleted: 0 | 1): ReturnType<Db['changes']['toCollection']> =>
    writer.db.changes.where({ deleted });
  for (let full = true; full;)
    full = (await writeBatch(writer, () => waiting(0).limit(PAGE).toArray())).length === PAGE;
  // In one file, so that no device sees half of a purge.
  await writeBatch(writer, () => waiting(1).toArray());
}
