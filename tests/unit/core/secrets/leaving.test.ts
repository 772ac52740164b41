import fs from 'node:fs';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { appendEntry } from '@/core/agent/entries';
import { bytesOf, hashOf } from '@/core/workspace/blobs';
import { setMirror, syncMirror } from '@/features/backup/engine/mirror';
import { atomically } from '@/store/db';
import { startEngine } from '../../../support/engine';
import { TestFolder } from '../../../support/folder';
import { say } from '../../../support/model-server';
import { recordsOf } from '../../../support/records';
import { githubToken, noise, PLACEHOLDER } from '../../../support/tokens';

const TOKEN = githubToken();
/** No rule knows it. It is a secret because the user stored it. */
const PROVIDER_KEY = 'orchard-plum-and-pear';
const CONFIG = `KEY = "${PROVIDER_KEY}"\nOTHER = "${TOKEN}"\nDEBUG = True\n`;

type Engine = Awaited<ReturnType<typeof startEngine>>;

async function start(files = {}, key = PROVIDER_KEY) {
  const engine = await startEngine({ files, mode: 'auto' });
  await engine.db.secrets.toCollection().modify({ value: key });
  return engine;
}

async function backupText({ user }: Engine) {
  const file = await user('export_backup', {});
  return Buffer.concat(Object.values(unzipSync(new Uint8Array(await file.arrayBuffer())))).toString();
}

async function mirrorOf({ runtime, folder }: Engine, deviceId = 'a') {
  const mirror = new TestFolder(folder.path('../mirror'));
  await setMirror(runtime, { name: 'mirror', handle: {}, deviceId });
  await syncMirror(runtime);
  return mirror;
}

const textOf = (folder: TestFolder) => JSON.stringify(folder.snapshot());

async function edited() {
  const engine = await start({ 'config.py': CONFIG });
  await engine.tool('read_file', { path: 'config.py' });
  await engine.tool('patch_file', { path: 'config.py', old_text: 'True', new_text: 'False' });
  return { ...engine, version: await hashOf(new TextEncoder().encode(CONFIG)) };
}

test('the keys in a file that the agent edited are in no backup or mirror, and stay in the undo history', async () => {
  const engine = await edited();
  expect(engine.folder.read('config.py')).toBe(CONFIG.replace('True', 'False'));
  for (const text of [await backupText(engine), textOf(await mirrorOf(engine))]) {
    expect(text).toContain('DEBUG = False');
    expect(text).not.toMatch(new RegExp(`${TOKEN}|${PROVIDER_KEY}`));
  }
  await engine.user('import_backup', { file: await engine.user('export_backup', {}) });
  expect(Buffer.from(await bytesOf(engine.db, engine.version)).toString()).toBe(CONFIG);
});

test('a key that is under a passphrase is covered by operations that are not lent the keyring', async () => {
  const engine = await start();
  const { user, db, chatId } = engine;
  await user('set_passphrase', { passphrase: 'correct horse' });
  await db.chats.update(chatId, { title: `About ${PROVIDER_KEY}` });
  const baseId = await user('create_knowledge_base', { name: 'Notes' });
  await user('add_source', { base_id: baseId, name: 'a.md', content: `Use ${PROVIDER_KEY} here.` });
  expect((await db.sources.toArray())[0].text).toMatch(PLACEHOLDER);
  expect(await backupText(engine)).not.toContain(PROVIDER_KEY);
});

test.each(['backup', 'mirror'])(
  'from a %s, another device gets a version only once it knows its secrets',
  async (way) => {
    const source = await edited();
    await source.user('allow_file', { folder_id: 'project', path: '.env' });
    const other = await start({ 'mine.txt': TOKEN });
    if (way === 'backup') await other.user('import_backup', { file: await source.user('export_backup', {}) });
    else {
      fs.cpSync((await mirrorOf(source)).root, other.folder.path('../mirror'), { recursive: true });
      await mirrorOf(other, 'b');
    }
    expect(await other.db.allowedFiles.count()).toBe(0);
    await expect(bytesOf(other.db, source.version)).rejects.toMatchObject({ code: 'secret_left_out' });

    const third = await start({ 'mine.txt': TOKEN });
    await third.user('import_backup', { file: await other.user('export_backup', {}) });
    for (const device of [other, third]) {
      await device.tool('read_file', { path: 'mine.txt' });
      expect(Buffer.from(await bytesOf(device.db, source.version)).toString()).toBe(CONFIG);
    }
  },
);

test('a key that is pasted, attached, mentioned or added as a source is struck before it is stored', async () => {
  const [attached, mentioned, source] = ['a', 'm', 's'].map(githubToken);
  const { user, db, model, run, chatId, tool, folder } = await start({ 'notes.txt': mentioned });
  await user('attach_document', {
    chat_id: chatId,
    name: 'a.txt',
    bytes: new TextEncoder().encode(attached),
  });
  const [{ id, data }] = await db.attachments.toArray();
  expect(atob(data)).toMatch(PLACEHOLDER);
  const baseId = await user('create_knowledge_base', { name: 'Base' });
  await user('add_source', { base_id: baseId, name: 's', content: `${'.'.repeat(480)} ${source}` });
  model.will(say('Done.'));
  const text = `${TOKEN} and ${PROVIDER_KEY}, see @notes.txt`;
  await user('send_message', { chat_id: chatId, text, attachment_ids: [id] });
  await run();
  const stored = JSON.stringify([await recordsOf(db), await db.audit.toArray(), await db.requests.toArray()]);
  expect(stored).not.toMatch(new RegExp(`ghp_|${PROVIDER_KEY}`));
  expect(JSON.stringify(await db.tokens.toArray())).not.toContain(PROVIDER_KEY);

  const message = await db.entries.filter(({ kind }) => kind === 'user').first();
  await tool('write_file', { path: 'out.txt', content: message.text });
  expect(folder.read('out.txt')).toBe(text);
});

test('a token that the model wrote, or that an older version stored, is covered on the way out', async () => {
  const engine = await start();
  const { runtime, db, chatId, user, tool } = engine;
  const [own, old, inBlob] = [noise('own', 30), noise('old', 30), githubToken('blob')];
  await tool('write_file', { path: 'a.py', content: `a = 1\napi_key = "${own}"\n` });
  await atomically(db, async () => {
    for (const text of [`It is ${old}.`, `password = "${old}"`])
      await appendEntry(runtime, { chatId, turnId: 'turn' }, { kind: 'user', text });
  });
  const bytes = new TextEncoder().encode(inBlob);
  await db.blobs.add({ hash: await hashOf(bytes), bytes });
  const ways = [
    () => backupText(engine),
    async () => textOf(await mirrorOf(engine)),
    ...['md', 'json', 'html'].map(
      (format) => async () => (await user('export_chat', { chat_id: chatId, format })).text(),
    ),
  ];
  for (const way of ways) {
    await db.tokens.clear();
    const text = await way();
    expect(text).toMatch(PLACEHOLDER);
    expect(text).not.toMatch(new RegExp([own, old, inBlob].join('|')));
  }
});

test('secrets that an older version wrote into the mirror are taken out of it', async () => {
  const engine = await edited();
  const mirror = await mirrorOf(engine);
  for (const [name, text] of Object.entries(mirror.snapshot()))
    if (!name.includes('attachments')) mirror.write({ [name]: text.replace(PLACEHOLDER, TOKEN) });
  mirror.write({ [`deskhand-mirror-a/attachments/${engine.version}`]: CONFIG });
  await engine.db.device.delete('mirrorCovered');
  await syncMirror(engine.runtime);
  expect(textOf(mirror)).toContain('DEBUG = True');
  expect(textOf(mirror)).not.toContain(TOKEN);
});
