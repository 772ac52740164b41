import fs from 'node:fs';
import { IDBFactory } from 'fake-indexeddb';
import { expect, test, vi } from 'vitest';
import { fromJson } from '@/features/backup/engine/json';
import { decodeFile } from '@/features/backup/engine/record-file';
import { openDb } from '@/store/db';
import type { Migration } from '@/store/migration';
import { FORMAT_VERSION, migrate, MIGRATIONS } from '@/store/migrations';
import { PORTABLE_TABLES } from '@/store/tables';

const VERSIONS = Array.from({ length: FORMAT_VERSION }, (_, index) => index + 1);

/** A frozen record file of that format version, with every kind of record in it. */
function fixture(version: number) {
  const bytes = new Uint8Array(fs.readFileSync(`tests/fixtures/format-${version}.jsonl`));
  const [header, ...lines] = new TextDecoder().decode(bytes).trim().split('\n').map(fromJson);
  expect(header.version).toBe(version);
  return { bytes, lines };
}

/** The record transforms that change nothing in the fixture that they start from. */
function neverRun(steps: Migration[]) {
  return steps.flatMap(({ records = {} }, index) =>
    Object.keys(records).filter((name) =>
      fixture(index + 1).lines.every(
        ({ table, value }) =>
          table !== name || JSON.stringify(records[name](structuredClone(value))) === JSON.stringify(value),
      ),
    ),
  );
}

async function storedAs(version: number, steps = MIGRATIONS) {
  const options = { indexedDB: new IDBFactory(), IDBKeyRange };
  const db = openDb(options, steps.slice(0, version - 1));
  for (const { table, value } of fixture(version).lines) await db.table(table).put(value);
  return { db, options };
}

test('today’s fixture holds every kind of record', () => {
  expect(new Set(fixture(FORMAT_VERSION).lines.map(({ table }) => table))).toEqual(new Set(PORTABLE_TABLES));
});

test.each(VERSIONS)('version %i opens whole, and alike as a database and as a file', async (version) => {
  const { db: old, options } = await storedAs(version);
  old.close();
  const db = openDb(options);
  const lines = decodeFile(db, 'fixture', fixture(version).bytes);
  expect(lines).toHaveLength(fixture(version).lines.length);
  for (const { table, key, value } of lines) expect(await db.table(table).get(key)).toEqual(value);
});

test('every migration changes something in its fixture', () => {
  expect(neverRun(MIGRATIONS)).toEqual([]);
  expect(neverRun([{ records: { chats: (chat) => chat } }])).toEqual(['chats']);
});

test('a migration upgrades the database as it does a file’s records, and the older tab stops writing', async () => {
  const steps = [...MIGRATIONS, { records: { chats: (chat) => ({ ...chat, colour: 'blue' }) } }];
  const { db: first, options } = await storedAs(1, steps);
  first.close();
  const onOutdated = vi.fn();
  const older = openDb({ ...options, onOutdated });
  await older.open();

  const chats = fixture(1).lines.filter(({ table }) => table === 'chats');
  expect(await openDb(options, steps).chats.bulkGet(chats.map(({ key }) => key))).toEqual(
    chats.map(({ value }) => ({ ...migrate('chats', value, 1, steps), colour: 'blue' })),
  );
  const setting = { key: 'stepLimit', value: 1, updatedAt: 0 };
  await expect(older.settings.put(setting)).rejects.toMatchObject({ name: 'DatabaseClosedError' });
  await expect(openDb({ ...options, onOutdated }).settings.put(setting)).rejects.toThrow();
  expect(onOutdated).toHaveBeenCalledTimes(2);
});
