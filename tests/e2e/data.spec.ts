import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { unzipSync } from 'fflate';
import { LAYOUT } from '@/app/tables';
import { OWN_FILES } from '@/core/workspace/records';
import { API_KEY, expect, test, type Tab } from '../support/app';
import { chooseMirror, downloaded, upload } from '../support/data-page';
import { TestFolder } from '../support/folder';
import { operationsOf } from '../support/furnish';
import { call, gate, say } from '../support/model-server';

/** Reading or writing a copy adds audit rows, so those are compared apart. */
const TABLES = LAYOUT.copied.filter((table) => table !== 'audit');
const recordsIn = (tab: Tab) => Promise.all(TABLES.map((table) => tab.rows(table)));

test('after the profile is deleted, picking the mirror brings back every record @slow', async ({
  app,
  tab,
  model,
  work,
}) => {
  const project = await work({ 'a.txt': 'old\n' });
  const mirror = new TestFolder(project.path('copies'));
  await chooseMirror(tab, mirror);
  await tab.go('/chat/new');
  model.will(
    call('write_file', { path: 'a.txt', content: 'new\n' }),
    call('list_directory', { glob: '**' }),
    say('改好了。'),
  );
  await tab.send(`Change it. My key is not ${API_KEY.slice(0, 8)}`);
  await tab.button('Approve').click();
  await tab.answered('改好了。');
  expect(model.results()[1]).toMatch(/^a.txt\n\[Hidden as possible secrets: 1/);
  await expect(tab.page.getByRole('link', { name: /^Mirrored/ })).toBeVisible();
  await expect
    .poll(() => Object.entries(mirror.snapshot()).find(([name]) => name.endsWith('.md'))?.[1])
    .toContain('改好了。');
  await expect.poll(() => tab.rows('changes')).toEqual([]);
  const [before, audit, chat] = [await recordsIn(tab), await tab.rows('audit'), tab.page.url()];
  expect(JSON.stringify(mirror.snapshot())).not.toContain(API_KEY);

  await app.wipeProfile();
  const fresh = await app.open();
  await chooseMirror(fresh, mirror);
  expect(await recordsIn(fresh)).toEqual(before);
  expect(await fresh.rows('audit')).toEqual(expect.arrayContaining(audit));
  expect([await fresh.rows('secrets'), await fresh.rows('grants'), await fresh.rows('runs')]).toEqual([
    [],
    [],
    [],
  ]);

  await fresh.page.goto(chat);
  await fresh.dropFolder(project);
  await fresh.button('Undo').click();
  await expect.poll(() => project.read('a.txt')).toBe('old\n');

  fs.renameSync(mirror.root, app.folder({}, 'elsewhere').path('copies'));
  await fresh.send('/mode review');
  await expect(fresh.page.getByText('Your work is not being mirrored')).toBeVisible();
});

test('a backup moves everything but the key to another profile, and a damaged one is refused', async ({
  app,
  tab,
  model,
}) => {
  model.will(say('Noted.'));
  await tab.send(`My key is ${API_KEY}`);
  await tab.answered('Noted.');
  await tab.go('/settings/data');
  const buffer = await downloaded(tab, () => tab.button('Export a backup').click());
  expect(Buffer.concat(Object.values(unzipSync(buffer))).includes(API_KEY)).toBe(false);

  await app.wipeProfile();
  const fresh = await app.open('/settings/data');
  await upload(fresh, 'Import a backup…', { name: 'cut.zip', buffer: buffer.subarray(0, -50) });
  await expect(fresh.page.getByRole('alert')).toContainText('not a whole ZIP file');
  await upload(fresh, 'Import a backup…', { name: 'backup.zip', buffer });
  await expect(fresh.main).toContainText('Imported. Records added');
  await fresh.go('/chat/new');
  await fresh.page
    .getByRole('navigation', { name: 'Chats' })
    .getByRole('link', { name: 'My key is' })
    .click();
  await expect(fresh.log).toContainText('My key is HIDDEN_SECRET_');
  await expect(fresh.log).toContainText('Noted.');
});

/** The text of every file in the browser's own storage, but for the room that is held back. */
const storedFiles = (tab: Tab) =>
  tab.page.evaluate(async () => {
    const files: Record<string, string> = {};
    async function read(directory, prefix: string) {
      for await (const [name, entry] of directory) {
        if (entry.kind === 'directory') await read(entry, `${prefix}${name}/`);
        else if (prefix) files[prefix + name] = await (await entry.getFile()).text();
      }
    }
    await read(await navigator.storage.getDirectory(), '');
    return files;
  });

test('one click restores all of a backup, and erasing leaves nothing in the browser or the mirror @slow', async ({
  app,
  tab,
  model,
}) => {
  const invoke = await operationsOf(tab);
  const folderId = await invoke('create_sample_folder', {});
  await invoke('save_memory', { project_id: null, title: '', text: 'Likes short answers.' });
  await invoke('update_settings', { instructions: 'Answer in British English.' });
  await invoke('set_policy', { name: 'search_history', policy: 'allow' });
  model.will(say('Noted.'));
  await tab.send('Regrettable words');
  await tab.answered('Noted.');
  const chatId = tab.page.url().split('/').at(-1);
  await tab.go('/settings/data');
  const buffer = await downloaded(tab, () => tab.button('Export a backup').click());
  const [records, files] = [await recordsIn(tab), await storedFiles(tab)];
  expect(Object.keys(files)).toContain(`${folderId}/README.md`);

  await app.wipeProfile();
  const fresh = await app.open('/settings/data');
  await upload(fresh, 'Import a backup…', { name: 'backup.zip', buffer });
  const waiting = fresh.page.getByRole('region', { name: 'Finish the restore' });
  await expect(waiting).toContainText(
    /Core memory[^]*Likes short answers[^]*contact a host[^]*search_history: allow/,
  );
  expect(await fresh.rows('memories')).toEqual([]);
  await fresh.button('Restore all').click();
  await expect(waiting).toBeHidden();
  expect(await recordsIn(fresh)).toEqual(records);
  expect(await storedFiles(fresh)).toEqual(files);

  const mirror = app.folder({}, 'mirror');
  await chooseMirror(fresh, mirror);
  await fresh.go(`/chat/${chatId}`);
  await fresh.message.fill('Regrettable draft');
  await fresh.go('/trash');
  const act = await operationsOf(fresh);
  await act('grant_folder', { folder_id: folderId, scope: chatId, chat_id: chatId, writable: true });
  await act('sync_mirror', {});
  await act('move_path', { path: '/sample-shop/AGENTS.md', new_path: '/sample-shop/later.txt' }, OWN_FILES);
  await act('sync_mirror', {});
  expect((await fresh.rows('folderCopies'))[0].files).toContainEqual(
    expect.objectContaining({ path: 'later.txt' }),
  );
  await act('delete_chat', { chat_id: chatId });
  await act('purge_trash', { items: [{ kind: 'chat', id: chatId }] });
  await act('forget_folder', { folder_id: folderId });
  await act('sync_mirror', {});
  await expect
    .poll(() => fresh.page.evaluate(() => JSON.stringify(localStorage)))
    .not.toContain('Regrettable');
  expect(await storedFiles(fresh)).toEqual({});
  const rows = await Promise.all(Object.keys(LAYOUT.stores).map((table) => fresh.rows(table)));
  expect(JSON.stringify([rows, mirror.snapshot()])).not.toMatch(
    /Regrettable|README|later\.txt|attachments\/\w/,
  );
});

test.describe(() => {
  test.use({ offlineCopy: true });

  test('offline, an imported chat is searched, opened at the hit on another branch, and exported @slow', async ({
    app,
  }) => {
    const first = await app.open();
    await first.untilStored();
    await app.context.close();
    app.host.close();
    await app.launch();

    const tab = await app.open('/settings/data');
    const line = (id: string, parentId: string | null, role: string, content: string) => ({
      type: 'message',
      id,
      parentId,
      message: { role, content },
    });
    const lines = [
      { type: 'session', id: 'one' },
      line('start', null, 'user', 'Where do we start?'),
      line('0', 'start', 'assistant', '先检查数据库连接。'),
      ...Array.from({ length: 260 }, (_, at) =>
        line(`${at + 1}`, `${at}`, at % 2 ? 'assistant' : 'user', `Filler ${at}`),
      ),
      line('other', 'start', 'assistant', 'The branch in use'),
    ];
    await upload(tab, 'Import chats…', {
      name: 'pi.jsonl',
      buffer: Buffer.from(lines.map((item) => JSON.stringify(item)).join('\n')),
    });
    await expect(tab.main).toContainText('Chats added: 1');

    await tab.page.keyboard.press('ControlOrMeta+k');
    await tab.page.getByPlaceholder('Search').fill('数据库');
    await expect(tab.page.getByRole('option').locator('mark')).toHaveText(['数据库']);
    await tab.page.getByLabel('Kind').selectOption('Tasks');
    await expect(tab.page.getByRole('option').locator('mark')).toHaveCount(0);
    await tab.page.getByLabel('Kind').selectOption('Chats');
    await tab.page.getByRole('option', { name: '数据库' }).click();
    await expect(tab.log.getByText('先检查数据库连接。')).toBeInViewport();

    await tab.button('Switch to this branch').click();
    await expect(tab.button('Switch to this branch')).toBeHidden();

    expect(String(await downloaded(tab, () => tab.send('/export html')))).toContain('<p>Filler 259</p>');
    await tab.button('Export this chat').click();
    const docx = await downloaded(tab, () =>
      tab.page.getByRole('menuitem', { name: 'Word document' }).click(),
    );
    expect(Buffer.from(unzipSync(docx)['word/document.xml']).toString()).toContain('先检查数据库连接。');
  });
});

test('a full store pauses the run, and it goes on once there is room', async ({ app, tab, model }) => {
  // Before anything is stored for the chat: the browser remembers for a while how much room it last saw.
  await app.context.close();
  await app.launch();
  const session = await app.context.newCDPSession(app.context.pages()[0]);
  const setQuota = (quotaSize?: number) =>
    session.send('Storage.overrideQuotaForOrigin', { origin: app.host.origin, quotaSize });
  await setQuota(12_000_000);
  const full = await app.open(`${tab.url}#/chat/new`);
  await full.page.evaluate(async () => {
    const root = await navigator.storage.getDirectory();
    while ((await (await root.getFileHandle('reserve', { create: true })).getFile()).size === 0);
  });

  const room = gate();
  model.will(call('write_file', { path: 'big.txt', content: randomBytes(12_000_000).toString('base64') }), [
    room.opened,
    ...say('Stored.'),
  ]);
  await full.send('Write a lot');
  await expect(full.page.getByText('the browser has no storage left')).toBeVisible();
  await full.page.reload();
  await expect(full.log).toContainText('Write a lot');
  await setQuota();
  await full.button('Continue').click();
  room.open();
  await full.answered('Stored.');
});

test('a tab that a newer version has overtaken stops, and asks to reload', async ({ app, tab }) => {
  const newer = await app.open(`${tab.url}manifest.webmanifest`);
  await newer.page.evaluate(
    () => new Promise((resolve) => (indexedDB.open('deskhand', 990).onsuccess = resolve)),
  );
  await expect(tab.page.getByText('Deskhand was updated in another tab')).toBeVisible();
  await expect(tab.message).toBeHidden();
  await tab.button('Reload').click();
  await expect(tab.page.getByText('Deskhand was updated in another tab')).toBeVisible();
  // What was under way in the old tab failed, as it should.
  app.errors.length = 0;
});
