import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { openCalls, subjectOf } from '@/core/chat/transcript';
import { fromJson, toJson } from '@/store/json';
import { startEngine } from '../../support/engine';
import { call } from '../../support/model-server';
import { recordsOf } from '../../support/records';

const RECORDS = 'records/000001.jsonl';

async function backedUp() {
  const source = await startEngine({ files: { 'a.txt': 'old' } });
  await source.tool('write_file', { path: 'a.txt', content: 'new 好' });
  await source.db.chats.update(source.chatId, { wantsTitle: 0 });
  const file = await source.user('export_backup', {});
  return { source, file, files: unzipSync(new Uint8Array(await file.arrayBuffer())) };
}

async function startEmpty() {
  const engine = await startEngine();
  await Promise.all(engine.db.tables.map((table) => table.clear()));
  return engine;
}

/** A provider is not called until the user has looked at it. */
async function asImported(db) {
  const records = await recordsOf(db);
  return {
    ...records,
    providers: records.providers.map((one) => ({ ...one, unconfirmed: true })),
    changeSets: records.changeSets.map((set) => ({ ...set, imported: true })),
  };
}

const edited = (files, name: string, change: (text: string) => string) => ({
  ...files,
  [name]: strToU8(change(strFromU8(files[name]))),
});
const asBlob = (files) => new Blob([zipSync(files)]);

test('a backup round-trips, a second import changes nothing, and the later version of a record wins', async () => {
  const { source, file } = await backedUp();
  const { user, db, control } = await startEmpty();
  await user('import_backup', { file });
  expect(await recordsOf(db)).toEqual(await asImported(source.db));
  expect(await user('import_backup', { file })).toMatchObject({ added: 0, updated: 0 });

  control.clockAhead = 1000;
  await user('update_chat', { chat_id: source.chatId, title: 'Renamed here' });
  await user('import_backup', { file });
  expect(await db.chats.get(source.chatId)).toMatchObject({ title: 'Renamed here' });
  source.control.clockAhead = 60_000;
  await source.user('update_chat', { chat_id: source.chatId, title: 'Renamed there' });
  await user('import_backup', { file: await source.user('export_backup', {}) });
  expect(await db.chats.get(source.chatId)).toMatchObject({ title: 'Renamed there' });
});

test('a backup that was unpacked, saved with CRLF and a BOM, and packed in a directory still imports', async () => {
  const { source, files } = await backedUp();
  const resaved = edited(files, RECORDS, (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}\r\n`);
  const { user, db } = await startEmpty();
  await user('import_backup', { file: asBlob({ backup: resaved }) });
  expect(await recordsOf(db)).toEqual(await asImported(source.db));
});

test('a bad or newer backup is refused with its cause, and changes nothing', async () => {
  const { file, files } = await backedUp();
  const attachment = Object.keys(files).findLast((name) => name.startsWith('attachments/')) ?? '';
  const cases = [
    ['bad_zip', file.slice(0, file.size - 100)],
    ['bad_zip', new Blob(['not a zip'])],
    ['not_a_backup', asBlob({ 'conversations.json': strToU8('[]') })],
    [
      'newer_format',
      asBlob(edited(files, 'manifest.json', (text) => text.replace(/"version": \d+/, '"version": 999'))),
    ],
    ['damaged_file', asBlob(edited(files, RECORDS, (text) => text.replace(/.*\n$/, '')))],
    ['damaged_file', asBlob(edited(files, RECORDS, (text) => text.replace('"depth":1', '"depth":"one"')))],
    [
      'damaged_file',
      asBlob(edited(files, RECORDS, (text) => text.replace('"table":"seen"', '"table":"grants"'))),
    ],
    ['damaged_file', asBlob(edited(files, attachment, () => 'other bytes'))],
  ] as const;
  const { user, db } = await startEmpty();
  for (const [code, bad] of cases)
    await expect(user('import_backup', { file: bad })).rejects.toMatchObject({ code });
  expect(Object.values(await recordsOf(db)).flat()).toEqual([]);
});

test('an import grants no permission, starts no run, and cannot send a key elsewhere', async () => {
  const source = await startEngine();
  source.model.will(call('write_file', { path: 'a.txt', content: 'x' }));
  await source.send();
  const waiting = (await openCalls(source.db, source.chatId)).map((open) => ({
    id: open.id,
    subject: subjectOf(open) ?? '',
  }));
  await source.user('decide_calls', { calls: waiting, verdict: 'approve' });
  await source.user('update_chat', { chat_id: source.chatId, mode: 'auto' });
  await source.user('update_settings', { defaultMode: 'auto' });
  await source.user('set_policy', { name: 'search_history', policy: 'allow' });
  await source.user('set_policy', { name: 'delete_file', policy: 'deny' });

  const { user, db } = await startEngine();
  const [own] = await db.providers.toArray();
  await source.db.providers.put({ ...own, baseUrl: source.model.baseUrl, updatedAt: Date.now() + 1000 });
  await user('import_backup', { file: await source.user('export_backup', {}) });

  expect(await db.chats.get(source.chatId)).toMatchObject({ mode: 'ask' });
  expect((await openCalls(db, source.chatId)).map(({ decision }) => decision)).toEqual([undefined]);
  expect((await db.settings.bulkGet(['policies', 'defaultMode'])).map((row) => row?.value)).toEqual([
    { delete_file: 'deny' },
    undefined,
  ]);
  expect([
    await db.runs.count(),
    await db.grants.where({ scope: source.chatId }).count(),
    await db.secrets.count(),
  ]).toEqual([0, 0, 0]);
});

test('any value survives being written as JSON, also one that looks like a tag', () => {
  const leaf = fc.oneof(
    fc.string(),
    fc.integer(),
    fc.uint8Array(),
    fc.float32Array({ noNaN: true }),
    fc.constant(null),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      leaf,
      fc.array(tie('value')),
      fc.dictionary(fc.constantFrom('a', '$bytes', '$$', '$floats'), tie('value')),
    ),
  }));
  fc.assert(
    fc.property(value, (original) => {
      expect(fromJson(toJson(original))).toEqual(original);
    }),
    { seed: 4 },
  );
});
