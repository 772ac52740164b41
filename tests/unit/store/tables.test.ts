// Driven by the declarations, so that a new table is held to all of this without a word being added here.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { LAYOUT, TABLES } from '@/app/tables';
import { erase, erasing } from '@/store/erase';
import { fromJson } from '@/store/json';
import { idsIn } from '@/store/ids';
import { keyOf } from '@/store/record-id';
import { erasureRules } from '@/store/table';
import { settle, startDevice, tracesOn } from '../../support/devices';
import { recordsOf } from '../../support/records';

const MARKER = 'regrettable-marker';

/** They belong to no record, so no erasure touches them. Any other table has to come out clean. */
const OWNERLESS = [
  'settings',
  'providers',
  'usage',
  'mcpServers',
  'secrets',
  'pairings',
  'pythonPackages',
  'gitHosts',
];

/** Filled by the store itself, or by `fill` in a way of their own. */
const BOOKKEEPING = [
  'device',
  'changes',
  'stamps',
  'erasures',
  'tallies',
  'held',
  'tokens',
  'folders',
  'settledFolders',
];

async function startBare(name: string) {
  const device = await startDevice(name);
  await Promise.all(device.db.tables.map((table) => table.clear()));
  return device;
}

/** The marker in each part of a row's key that is free text. Those of settings and jobs are made by the app. */
function markedKey(db, table: string, row) {
  const isText = (part) => typeof part === 'string' && idsIn(part)[0] !== part;
  const fields = [db.table(table).schema.primKey.keyPath].flat().filter((field) => isText(row[field]));
  const isApps = ['settings', 'knowledgeJobs'].includes(table);
  return isApps ? {} : Object.fromEntries(fields.map((field) => [field, `${row[field]}${MARKER}`]));
}

/** Gives every table that travels the rows of today's fixture, each with the marker in it, and in its key. */
async function fill({ db }) {
  // A record file only names the contents of files, so each gets some that hold the marker.
  const contents = new Map();
  const fixture = fs
    .readFileSync('tests/fixtures/format-2.jsonl', 'utf8')
    .replace(/\b[\da-f]{64}\b/g, (name) => {
      const bytes = new TextEncoder().encode(`${MARKER} ${name}`);
      const hash = createHash('sha256').update(bytes).digest('hex');
      contents.set(hash, bytes);
      return hash;
    });
  const lines = fixture.trim().split('\n').slice(1).map(fromJson);
  const chatId = lines.find(({ table }) => table === 'chats').key;
  for (const { table, value } of lines) {
    const marked = {
      blobs: { bytes: contents.get(value.hash) },
      audit: { input: JSON.stringify({ chatId, MARKER }) },
    }[table] ?? { MARKER, ...markedKey(db, table, value) };
    await db.table(table).put({ ...value, ...marked });
  }
  for (const name of LAYOUT.copied) expect(await db.table(name).count(), name).toBeGreaterThan(0);
}

/** Gives every other table a row for each record that it is erased with. */
async function fillLocal({ db }) {
  await db.tokens.put({ token: `${MARKER}-token`, placeholder: 'HIDDEN_SECRET_000000000000' });
  for (const { name, copies, erasedWith } of TABLES.values()) {
    if (copies !== 'local' || BOOKKEEPING.includes(name)) continue;
    const keyFields = [db.table(name).schema.primKey.keyPath].flat();
    const row = { MARKER, ...Object.fromEntries(keyFields.map((field) => [field, MARKER])) };
    for (const [field, owner] of Object.entries(erasedWith))
      [row[field]] = await db.table([owner].flat()[0]).toCollection().primaryKeys();
    if (!OWNERLESS.includes(name)) row.MARKER = `${MARKER}-token`;
    await db.table(name).put(row);
  }
}

test('a backup, once it is restored, returns every row of every table', async () => {
  const [source, target] = [await startBare('a'), await startBare('b')];
  await fill(source);
  await target.user('import_backup', { file: await source.user('export_backup', {}) });
  await target.user('restore_held', { ids: await target.db.held.toCollection().primaryKeys() });

  const records = await recordsOf(source.db);
  const changeSets = records.changeSets.map((set) => ({ ...set, imported: true }));
  const chats = records.chats.map((chat) => ({ ...chat, ...(chat.wantsTitle && { wantsTitle: 0 }) }));
  expect(await recordsOf(target.db)).toEqual({ ...records, changeSets, chats });
  expect(await target.db.held.count()).toBe(0);
});

test('the mirror returns every row of every table, and erasing leaves no marker on either device', async () => {
  const [a, b] = [await startBare('a'), await startBare('b')];
  await fill(a);
  await Promise.all([a.connect(), b.connect()]);
  await settle(a, b);
  expect(await recordsOf(b.db)).toEqual(await recordsOf(a.db));
  expect(await b.db.audit.toArray()).toEqual(await a.db.audit.toArray());

  await Promise.all([fillLocal(a), fillLocal(b)]);
  const [folderId] = await b.db.folderCopies.toCollection().primaryKeys();
  await b.user('forget_folder', { folder_id: folderId });
  const roots = {};
  for (const table of TABLES.values())
    if (erasureRules(table).final)
      roots[table.name] = await b.db.table(table.name).toCollection().primaryKeys();
  await erasing(b.runtime, () => erase(b.runtime, roots, { force: true }));
  await settle(b, a);

  for (const device of [a, b]) {
    expect((await tracesOn(device, OWNERLESS)).filter((text) => text.includes(MARKER))).toEqual([]);
    expect(await device.db.blobs.count()).toBe(0);
    expect(Object.keys(device.mirror.snapshot()).filter((name) => /attachments\/.|\.md$/.test(name))).toEqual(
      [],
    );
    expect(device.folder.has(`../${folderId}`)).toBe(false);
  }
});

test('a row that is deleted goes on the other device too, and no record of that holds text of its key', async () => {
  const [a, b] = [await startBare('a'), await startBare('b')];
  await fill(a);
  await Promise.all([a.connect(), b.connect()]);
  await settle(a, b);
  const marked = async ({ db }, name: string) =>
    (await db.table(name).toArray())
      .map((row) => keyOf(db, name, row))
      .filter((key) => String(key).includes(MARKER));
  expect(await marked(b, 'memories')).toHaveLength(1);

  for (const name of LAYOUT.copied) await a.db.table(name).bulkDelete(await marked(a, name));
  expect(JSON.stringify(await a.db.changes.toArray())).not.toContain(MARKER);
  await settle(a, b);
  for (const device of [a, b]) {
    for (const name of LAYOUT.copied) expect(await marked(device, name), name).toEqual([]);
    const deletions = (await tracesOn(device)).filter((text) =>
      /"deleted":|\.jsonl (?!.*"value":)/.test(text),
    );
    expect(deletions.filter((text) => text.includes('memories'))).not.toEqual([]);
    expect(deletions.filter((text) => text.includes(MARKER))).toEqual([]);
  }
});

test('a table that holds rows of a chat says that they are erased with it', () => {
  const ofChats = [...TABLES.values()].filter(({ indexes }) => /^\[?chatId\b/.test(indexes));
  expect(ofChats.filter(({ erasedWith }) => erasedWith.chatId !== 'chats').map(({ name }) => name)).toEqual(
    [],
  );
});
