import { changeOf } from '@/store/change-log';
import type { Db } from '@/store/db';
import { writeDevice, type Change } from '@/store/device-records';
import { erase, familyOf, type Roots } from '@/store/erase';
import { toJson } from '@/store/json';
import { keyOf, recordId } from '@/store/record-id';
import type { Store } from '@/store/store';
import { storedKeys } from '@/store/stored-keys';
import { erasureRules, type StoredRecord, type TableName } from '@/store/table';
import { copiedTables, storeArrivals, type CopiedTable } from './copied';
import { byTable, hasErasure, idOf, type Line } from './record-file';
import { orphansAmong } from './stale-lines';
import { mergeVersions, ownVersion, stampOf, theirVersion, type Outcome, type Version } from './versions';

interface Merge extends Outcome {
  own: Version;
  theirs: Version;
}

async function mergesOf(db: Db, table: CopiedTable, lines: Line[]): Promise<Merge[]> {
  const ids = lines.map(idOf);
  const [values, stamps, changes, held] = await Promise.all([
    db.table<StoredRecord>(table.name).bulkGet(lines.map(({ key }) => key)),
    db.stamps.bulkGet(ids),
    db.changes.bulkGet(ids),
    db.held.filter(({ table: name }) => name === table.name).toArray(),
  ]);
  const disarmed = new Map(held.map((one) => [one.record, toJson(one.disarmed)]));
  return lines.map((line, index) => {
    const [id, value, stamp] = [idOf(line), values[index], stamps[index]];
    const theirs = theirVersion(table, line);
    const stored = ownVersion(table, line.key, value, stamp, changes[index]);
    // What a backup left of a row is no edit, and must not take the rest away from every other device.
    const isRemnant = value && !stamp && disarmed.get(id) === toJson(value) && theirs.at >= stored.at;
    const own = isRemnant ? { ...stored, at: 0, fields: undefined } : stored;
    return { own, theirs, ...mergeVersions(table, own, theirs) };
  });
}

/** Makes each `version` this device's own. Only one that the mirror does not hold yet is written back to it. */
async function adopt(db: Db, table: CopiedTable, merges: Merge[]): Promise<void> {
  const changed = merges.filter(({ own, version }) => version !== own);
  const different = changed.filter(({ own, version }) => toJson(own.value) !== toJson(version.value));
  const rows = different.flatMap(({ version }) => (version.value ? [version.value] : []));
  for (const spare of changed.flatMap(({ spares = [] }) => spares)) {
    const key = keyOf(db, table.name, spare);
    const isKnown = (await db.stamps.get(recordId(table.name, key))) ?? (await db.table(table.name).get(key));
    if (!isKnown) rows.push(spare);
  }
  await storeArrivals(db, table, rows, 'mirror');
  await db
    .table(table.name)
    .bulkDelete(different.filter(({ version }) => !version.value).map(({ version }) => version.key));
  await db.stamps.bulkPut(changed.map(({ version }) => stampOf(version)));
  const [taken, made] = [true, false].map((isTheirs) =>
    changed.filter(({ theirs, version }) => (version === theirs) === isTheirs),
  ) as [Merge[], Merge[]];
  await db.changes.bulkDelete(taken.map(({ theirs }) => idOf(theirs)));
  await db.changes.bulkPut(
    made.flatMap(({ version }) => (version.edits ? changeOf(table.name, version.key, !version.value) : [])),
  );
}

/** Merges records from the mirror. Call it in a transaction. */
export async function mergeRecords(db: Db, lines: Line[]): Promise<void> {
  const groups = await byTable(db, lines);
  // Owners first: one that comes back after an erasure must be here when its rows arrive.
  const rank = ([table]: (typeof groups)[number]): number => (erasureRules(table).final ? 0 : 1);
  for (const [table, group] of groups.toSorted((a, b) => rank(a) - rank(b))) {
    const orphans = await orphansAmong(db, group);
    const merges = await mergesOf(
      db,
      table,
      group.filter((line) => !orphans.has(idOf(line))),
    );
    await adopt(db, table, merges);
    const isErased = ({ own, version }: Merge): boolean => version === own && !own.value;
    if (orphans.size > 0 || merges.some(isErased)) await writeDevice(db, 'mirrorHoldsErased', true);
  }
}

/** The chats that another device purged without having seen all of their messages. */
async function purgedUnseen(db: Db, deletions: Line[]): Promise<string[]> {
  const deleted = new Set(deletions.map(idOf));
  const chatIds: string[] = [];
  const keysIn = (name: string): string[] =>
    deletions.filter(({ table }) => table === name).map(({ key }) => String(key));
  // The chat's own deletion can be missing: a later edit replaces it before it is written.
  const owners = (await db.entries.bulkGet(keysIn('entries'))).flatMap((entry) => entry?.chatId ?? []);
  for (const key of new Set([...keysIn('chats'), ...owners])) {
    const entries = await db.entries.where('[chatId+depth]').between([key, 0], [key, Infinity]).primaryKeys();
    if (entries.some((id) => !deleted.has(recordId('entries', id)))) chatIds.push(key);
  }
  return chatIds;
}

/** A change for each row of these records that travels, by its id. */
async function changesFor(db: Db, roots: Roots): Promise<Map<string, Change>> {
  const tables = await copiedTables(db);
  const changes = [...(await familyOf(db, roots))]
    .filter(([table]) => tables.has(table))
    .flatMap(([table, rows]) => rows.map((row) => changeOf(table, keyOf(db, table, row))));
  return new Map(changes.map((change) => [change.id, change]));
}

/**
 * Merges deletions, all of one reading at once. An erasure takes effect only if it has seen every message and every
 * edit that this device has of the record. Otherwise the record stays with all that is its own, and goes back to the
 * mirror. Call it in the transaction of `erasing`.
 */
export async function mergeDeletions(store: Store, lines: Line[]): Promise<void> {
  const { db } = store;
  const latest = new Map(
    lines.toSorted((a, b) => (a.at ?? 0) - (b.at ?? 0)).map((line) => [idOf(line), line]),
  );
  const digested = [...latest.keys()].filter((id) => id.includes('#'));
  for (const [id, key] of await storedKeys(db, digested))
    latest.set(id, { ...(latest.get(id) as Line), key });
  const merged = new Map<CopiedTable, Merge[]>();
  const survivors: Roots = { chats: await purgedUnseen(db, lines) };
  for (const [table, group] of await byTable(db, [...latest.values()])) {
    const merges = await mergesOf(db, table, group);
    merged.set(table, merges);
    const edited = merges.filter(({ own, version }) => version !== own && version.value);
    if (edited.length > 0) survivors[table.name as TableName] = edited.map(({ own }) => String(own.key));
  }

  const kept = await changesFor(db, survivors);
  const roots: Roots = {};
  for (const [table, merges] of merged) {
    const lost = merges.filter(({ own, version }) => version !== own && !version.value);
    const spared = new Set(lost.filter(({ own }) => kept.has(idOf(own))));
    await db.stamps.bulkPut([...spared].map(({ version }) => stampOf(version)));
    merged.set(
      table,
      merges.filter((merge) => !spared.has(merge)),
    );
    const gone = lost.filter((merge) => !spared.has(merge)).map(({ own }) => own);
    const add = (name: string, ids: unknown[]): void => {
      roots[name as TableName] = [...new Set([...(roots[name as TableName] ?? []), ...ids.map(String)])];
    };
    if (erasureRules(table).final)
      add(
        table.name,
        gone.map(({ key }) => key),
      );
    // A later rename would otherwise leave a chat with no messages.
    if (table.name === 'entries')
      add(
        'chats',
        gone.flatMap(({ value }) => value?.chatId ?? []),
      );
  }
  // This also takes what only this device has of them.
  await erase(store, roots, { force: true });
  for (const [table, merges] of merged) await adopt(db, table, merges);
  await db.changes.bulkPut([...kept.values()]);
  if (await hasErasure(db, lines)) await writeDevice(db, 'mirrorHoldsErased', true);
}
