import { changeOf } from '@/store/change-log';
import type { Db } from '@/store/db';
import type { StoredRecord } from '@/store/migration';
import { recordId, type PortableTable } from '@/store/tables';
import { toJson } from './json';
import { byTable, idOf, storeRecords, type Line } from './record-file';
import { mergeVersions, ownVersion, stampOf, type Version } from './versions';

interface Pair {
  own: Version;
  theirs: Version;
}

async function pairUp(db: Db, table: PortableTable, lines: Line[]): Promise<Pair[]> {
  const ids = lines.map(idOf);
  const [values, stamps, changes] = await Promise.all([
    db.table<StoredRecord>(table).bulkGet(lines.map(({ key }) => key)),
    db.stamps.bulkGet(ids),
    db.changes.bulkGet(ids),
  ]);
  return lines.map((line, index) => ({
    own: ownVersion(idOf(line), values[index], stamps[index], changes[index]),
    theirs: { ...line, at: line.at ?? 1 },
  }));
}

/** Makes `version` this device's own. Only one that the mirror does not hold yet is written back to it. */
async function adopt(db: Db, table: PortableTable, outcomes: (Pair & { version: Version })[]): Promise<void> {
  const changed = outcomes.filter(({ own, version }) => version !== own);
  const different = changed.filter(({ own, version }) => toJson(own.value) !== toJson(version.value));
  await storeRecords(
    db,
    table,
    different.flatMap(({ version }) => (version.value ? [version.value] : [])),
  );
  await db
    .table(table)
    .bulkDelete(different.filter(({ version }) => !version.value).map(({ version }) => version.key));
  await db.stamps.bulkPut(changed.map(({ version }) => stampOf(version)));
  await db.changes.bulkDelete(
    changed.filter(({ theirs, version }) => version === theirs).map(({ theirs }) => idOf(theirs)),
  );
}

/** Merges records from the mirror. Call it in a transaction. */
export async function mergeRecords(db: Db, lines: Line[]): Promise<void> {
  for (const [table, group] of byTable(lines)) {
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
  const keysIn = (name: PortableTable): string[] =>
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
export async function mergeDeletions(db: Db, lines: Line[]): Promise<void> {
  const latest = new Map(
    lines.toSorted((a, b) => (a.at ?? 0) - (b.at ?? 0)).map((line) => [idOf(line), line]),
  );
  const kept = await purgedUnseen(db, lines);
  const emptied = new Set<unknown>();
  for (const [table, group] of byTable([...latest.values()])) {
    const lost = (await pairUp(db, table, group)).filter(
      ({ own, theirs }) => mergeVersions(own, theirs) === theirs,
    );
    const isKept = ({ own }: Pair): boolean =>
      Boolean(own.value) && kept.has(table === 'chats' ? own.key : own.value?.chatId);
    await db.stamps.bulkPut(lost.filter(isKept).map(({ theirs }) => stampOf(theirs)));
    await db.changes.bulkPut(lost.filter(isKept).map(({ own }) => changeOf(table, own.key)));
    const gone = lost.filter((pair) => !isKept(pair));
    await adopt(
      db,
      table,
      gone.map((pair) => ({ ...pair, version: pair.theirs })),
    );
    if (table === 'entries') for (const { own } of gone) if (own.value) emptied.add(own.value.chatId);
  }
  // A later rename would otherwise leave a chat with no messages.
  await db.chats.bulkDelete(
    (await db.chats.bulkGet([...emptied] as string[])).flatMap((chat) => (chat ? [chat.id] : [])),
  );
}
