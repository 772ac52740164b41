import fs from 'node:fs';
import { IDBFactory } from 'fake-indexeddb';
import { expect, test, vi } from 'vitest';
import { fromJson } from '@/store/json';
import { decodeFile } from '@/features/backup/engine/record-file';
import { LAYOUT, TABLES } from '@/app/tables';
import { FORMAT_VERSION, migrate } from '@/store/migrations';
import { recordId } from '@/store/record-id';
import { openTestDb } from '../../support/database';

const VERSIONS = Array.from({ length: FORMAT_VERSION }, (_, index) => index + 1);

/** A frozen record file of that format version, with every kind of record in it. */
function fixture(version: number) {
  const bytes = new Uint8Array(fs.readFileSync(`tests/fixtures/format-${version}.jsonl`));
  const [header, ...lines] = new TextDecoder().decode(bytes).trim().split('\n').map(fromJson);
  expect(header.version).toBe(version);
  return { bytes, lines };
}

/** The record transforms that change nothing in the fixture that they start from. */
function neverRun(tables: typeof TABLES) {
  const isIdle = (name: string, [version, { row }]) =>
    row &&
    fixture(version - 1).lines.every(
      ({ table, value }) =>
        table !== name || JSON.stringify(row(structuredClone(value))) === JSON.stringify(value),
    );
  return [...tables.values()]
    .filter(({ name, migrations = {} }) => Object.entries(migrations).some((step) => isIdle(name, step)))
    .map(({ name }) => name);
}

function withChatStep(version: number, row) {
  const chats = TABLES.get('chats');
  return new Map(TABLES).set('chats', { ...chats, migrations: { ...chats.migrations, [version]: { row } } });
}

async function storedAs(version: number) {
  const options = { indexedDB: new IDBFactory() };
  const db = openTestDb(options, TABLES, version);
  for (const { table, value } of fixture(version).lines) await db.table(table).put(value);
  return { db, options };
}

test('today’s fixture holds every kind of record', () => {
  expect(new Set(fixture(FORMAT_VERSION).lines.map(({ table }) => table))).toEqual(new Set(LAYOUT.copied));
});

test.each(VERSIONS)('version %i opens whole, and alike as a database and as a file', async (version) => {
  const { db: old, options } = await storedAs(version);
  old.close();
  const db = openTestDb(options);
  const lines = await decodeFile(db, 'fixture', fixture(version).bytes);
  expect(lines).toHaveLength(fixture(version).lines.length);
  for (const { table, key, value } of lines) expect(await db.table(table).get(key)).toEqual(value);
});

test('format 1’s records of deletions lose their text, and what waits for the mirror still names its row', async () => {
  const { db: old, options } = await storedAs(1);
  const [gone, kept] = ['all:regrettable', 'all:kept'].map((key) => JSON.stringify(['memories', key]));
  await old.stamps.put({ id: gone, at: 5, deleted: true });
  await old.changes.clear();
  await old.changes.bulkPut(
    [gone, kept].map((id) => ({ id, deleted: Number(id === gone), at: 6, revision: 0 })),
  );
  old.close();
  const db = openTestDb(options);
  expect(JSON.stringify([await db.stamps.toArray(), await db.changes.toArray()])).not.toContain(
    'regrettable',
  );
  expect(await db.stamps.get(recordId('memories', 'all:regrettable'))).toMatchObject({
    at: 5,
    deleted: true,
  });
  expect(await db.changes.get(recordId('memories', 'all:kept'))).toMatchObject({ key: 'all:kept' });
});

test('every migration changes something in its fixture', () => {
  expect(neverRun(TABLES)).toEqual([]);
  expect(neverRun(withChatStep(2, (chat) => chat))).toEqual(['chats']);
});

test('a migration upgrades the database as it does a file’s records, and the older tab stops writing', async () => {
  const next = FORMAT_VERSION + 1;
  const tables = withChatStep(next, (chat) => ({ ...chat, colour: 'blue' }));
  const { db: first, options } = await storedAs(1);
  first.close();
  const onOutdated = vi.fn();
  const older = openTestDb({ ...options, onOutdated });
  await older.open();

  const chats = fixture(1).lines.filter(({ table }) => table === 'chats');
  expect(await openTestDb(options, tables, next).chats.bulkGet(chats.map(({ key }) => key))).toEqual(
    chats.map(({ value }) => ({ ...migrate(tables.get('chats'), value, 1), colour: 'blue' })),
  );
  const setting = { key: 'stepLimit', value: 1, updatedAt: 0 };
  await expect(older.settings.put(setting)).rejects.toMatchObject({ name: 'DatabaseClosedError' });
  await expect(openTestDb({ ...options, onOutdated }).settings.put(setting)).rejects.toThrow();
  expect(onOutdated).toHaveBeenCalledTimes(2);
});
