import { changeOf } from '@/store/change-log';
import type { Change } from '@/store/device-records';
import type { Db } from '@/store/db';
import { erasureRules, type StoredRecord, type TableName } from '@/store/table';
import { keyOf, recordId } from '@/store/record-id';
import { erase, familyOf, type Roots } from '@/store/erase';
import type { Store } from '@/store/store';
import { copiedTables, storeArrivals, type CopiedTable } from './copied';
import { toJson } from '@/store/json';
import { byTable, idOf, type Line } from './record-file';
import { mergeVersions, ownVersion, stampOf, type Version } from './versions';

interface Pair {
  own: Version;
  theirs: Version;
}

async function pairUp(db: Db, table: CopiedTable, lines: Line[]): Promise<Pair[]> {
  const ids = lines.map(idOf);
  const [values, stamps, changes] = await Promise.all([
    db.table<StoredRecord>(table.name).bulkGet(lines.map(({ key }) => key)),
    db.stamps.bulkGet(ids),
    db.changes.bulkGet(ids),
  ]);
  return lines.map((line, index) => ({
    own: ownVersion(table, idOf(line), values[index], stamps[index], changes[index]),
    theirs: { ...line, at: line.at ?? 1 },
  }));
}

/** Makes `version` this device's own. Only one that the mirror does not hold yet is written back to it. */
async function adopt(db: Db, table: CopiedTable, outcomes: (Pair & { version: Version })[]): Promise<void> {
  const changed = outcomes.filter(({ own, version }) => version !== own);
  const different = changed.filter(({ own, version }) => toJson(own.value) !== toJson(version.value));
  await storeArrivals(
    db,
    table,
    different.flatMap(({ version }) => (version.value ? [version.value] : [])),
    'mirror',
  );
  await db
    .table(table.name)
    .bulkDelete(different.filter(({ version }) => !version.value).map(({ version }) => version.key));
  await db.stamps.bulkPut(changed.map(({ version }) => stampOf(version)));
  await db.changes.bulkDelete(
    changed.filter(({ theirs, version }) => version === theirs).map(({ theirs }) => idOf(theirs)),
  );
}

/** Merges records from the mirror. Call it in a transaction. */
export async function mergeRecords(db: Db, lines: Line[]): Promise<void> {
  for (const [table, group] of await byTable(db, lines)) {
    const pairs = await pairUp(db, table, group);
    await adopt(
      db,
      table,
      pairs.map((pair) => ({ ...pair, version: mergeVersions(pair.own, pair.theirs) })),
    );
  }
}

/** The chats that another device purged without having seen all of their messages. */
async function purgedUnseen(db: Db, deletions: Line[]): Promise<Set<unknown>> {
  const deleted = new Set(deletions.map(idOf));
  const chatIds = new Set<unknown>();
  const keysIn = (name: string): string[] =>
    deletions.filter(({ table }) => table === name).map(({ key }) => String(key));
  // The chat's own deletion can be missing: a later edit replaces it before it is written.
  const owners = (await db.entries.bulkGet(keysIn('entries'))).flatMap((entry) => entry?.chatId ?? []);
  for (const key of new Set([...keysIn('chats'), ...owners])) {
    const entries = await db.entries.where('[chatId+depth]').between([key, 0], [key, Infinity]).primaryKeys();
    if (entries.some((id) => !deleted.has(recordId('entries', id)))) chatIds.add(key);
  }
  return chatIds;
}

/**
 * Merges deletions, all of one reading at once. A purge takes effect only if it covers every message that
 * this device has of the chat. Otherwise the whole chat stays, and goes back to the mirror.
 * Call it in a transaction.
 */
export async function mergeDeletions(store: Store, lines: Line[]): Promise<void> {
  const { db } = store;
  const latest = new Map(
    lines.toSorted((a, b) => (a.at ?? 0) - (b.at ?? 0)).map((line) => [idOf(line), line]),
  );
  const kept = await rowsOfChats(db, await purgedUnseen(db, lines));
  const losses: [CopiedTable, Pair[]][] = [];
  const roots: Roots = {};
  for (const [table, group] of await byTable(db, [...latest.values()])) {
    const lost = (await pairUp(db, table, group)).filter(
      ({ own, theirs }) => mergeVersions(own, theirs) === theirs,
    );
    await db.stamps.bulkPut(lost.flatMap(({ theirs }) => (kept.has(idOf(theirs)) ? stampOf(theirs) : [])));
    const gone = lost.filter(({ theirs }) => !kept.has(idOf(theirs)));
    losses.push([table, gone]);
    if (erasureRules(table).final) roots[table.name as TableName] = gone.map(({ own }) => String(own.key));
  }
  // A later rename would otherwise leave a chat with no messages.
  const entries = losses.find(([{ name }]) => name === 'entries')?.[1] ?? [];
  const emptied = entries.flatMap(({ own }) => (own.value ? String(own.value.chatId) : []));
  roots.chats = [...new Set([...(roots.chats ?? []), ...emptied])];
  // This also takes what only this device has of them.
  await erase(store, roots, { force: true });
  for (const [table, gone] of losses)
    await adopt(
      db,
      table,
      gone.map((pair) => ({ ...pair, version: pair.theirs })),
    );
  await db.changes.bulkPut([...kept.values()]);
}

/** A change for each row of these chats that travels, by its record's id. */
async function rowsOfChats(db: Db, chatIds: Set<unknown>): Promise<Map<string, Change>> {
  const tables = await copiedTables(db);
  const family = [...(await familyOf(db, { chats: [...chatIds].map(String) }))];
  const changes = family
    .filter(([table]) => tables.has(table))
    .flatMap(([table, rows]) => rows.map((row) => changeOf(table, keyOf(db, table, row))));
  return new Map(changes.map((change) => [change.id, change]));
}
