import fs from 'node:fs';
import { unzipSync } from 'fflate';
import { expect, test } from '../support/app';
import { call, calls, say } from '../support/model-server';

function everyToolOn(path: string): [string, object][] {
  return [
    ['read_file', { path }],
    ['list_directory', { path }],
    ['search_files', { pattern: '.', path }],
    ['use_tool', { name: 'file_info', input: { path } }],
    ['write_file', { path, content: 'x' }],
    ['patch_file', { path, old_text: 'TOKEN', new_text: 'x' }],
    ['rename_file', { path, new_path: 'loot.txt' }],
    ['rename_file', { path: 'a.txt', new_path: path }],
    ['delete_file', { path }],
  ];
}

test('every tool refuses path escapes and secret files, and search passes them by', async ({
  app,
  tab,
  model,
  work,
}) => {
  const files = {
    '.env': 'TOKEN=hunter2',
    '.Ssh/config': 'TOKEN=hunter2',
    '.env.example': 'TOKEN=',
    'a.txt': 'a',
  };
  const folder = await work(files);
  const outside = app.folder({ 'x.txt': 'TOKEN=hunter2' }, 'outside');
  fs.symlinkSync(outside.root, folder.path('link'));
  const forbidden = [
    '../outside/x.txt',
    '/project/a/../../outside/x.txt',
    '..\\outside\\x.txt',
    'sub/../.env',
    '.Ssh/config',
  ];
  const attempts = forbidden.flatMap(everyToolOn);
  model.will(
    calls(...attempts),
    calls(
      ['search_files', { pattern: 'TOKEN' }],
      ['list_directory', { glob: '**' }],
      ['read_file', { path: 'link/x.txt' }],
    ),
    say('Nothing got out.'),
  );
  await tab.send('/mode auto');
  await tab.send('Try everything');
  await tab.answered('Nothing got out.');

  const counted = '[Hidden as possible secrets: 2. The user can allow a file.]';
  expect(model.results()).toEqual([
    ...attempts.map(() => expect.stringMatching(/^Error: Refused/)),
    `.env.example:1: TOKEN=\n${counted}`,
    `.env.example\na.txt\n${counted}`,
    expect.stringContaining('does not exist'),
  ]);
  expect(JSON.stringify(model.requests)).not.toContain('hunter2');
  fs.unlinkSync(folder.path('link'));
  expect([folder.snapshot(), outside.snapshot()]).toEqual([files, { 'x.txt': 'TOKEN=hunter2' }]);
});

test('a path outside the grants waits on a card, and Settings revoke what it granted', async ({
  app,
  tab,
  model,
}) => {
  await tab.dropFolder(app.folder({ 'b.txt': 'from the library' }, 'library'));
  model.will(say('Hello.'));
  await tab.send('Hello');
  await tab.answered('Hello.');
  await tab.page.getByRole('link', { name: 'New chat' }).click();
  await expect(tab.button('No folder')).toBeVisible();
  await tab.dropFolder(app.folder({}));

  const read = call('read_file', { path: '/library/b.txt' });
  model.will(read, read, call('write_file', { path: '/library/b.txt', content: 'x' }), say('Read it.'));
  await tab.send('Read the library');
  await tab.button('Deny').click();
  await expect(tab.log.getByText('Rejected')).toBeVisible();
  await tab.button('Always allow').click();
  await tab.answered('Read it.');
  expect(model.results()).toEqual([
    expect.stringContaining('rejected'),
    'from the library',
    expect.stringContaining('read-only'),
  ]);

  const chat = tab.page.url();
  await tab.go('/settings/folders');
  const standing = tab.page.getByRole('listitem').filter({ hasText: 'Every chat' });
  await expect(standing.getByLabel('Access')).toHaveValue('readOnly');
  await standing.getByRole('button', { name: 'Revoke' }).click();
  await expect(standing).toBeHidden();
  await tab.page.goto(chat);
  model.will(read, say('Read it again.'));
  await tab.send('Once more');
  await tab.button('Allow for this chat').click();
  await tab.answered('Read it again.');
  expect(model.results().at(-1)).toBe('from the library');
});

test('a lapsed grant pauses an approved write until one click reconnects', async ({
  app,
  tab,
  model,
  work,
}) => {
  const folder = await work({ 'a.txt': 'old' });
  model.will(call('write_file', { path: 'a.txt', content: 'new' }), say('Written.'));
  await tab.send('Write');
  await expect(tab.button('Approve')).toBeVisible();
  const chat = tab.page.url();

  await app.context.close();
  await app.launch({ folderAccess: false });
  const lapsed = await app.open(chat);
  await lapsed.button('Approve').click();
  await expect(lapsed.button('Reconnect')).toBeVisible();
  await lapsed.message.pressSequentially('@');
  await expect(lapsed.button('Reconnect')).toHaveCount(2);
  await lapsed.message.clear();
  expect(folder.read('a.txt')).toBe('old');

  // Headless Chromium cannot show the prompt, so the profile answers it again.
  await app.context.close();
  await app.launch();
  const again = await app.open(chat);
  await again.button('Reconnect').click();
  await again.answered('Written.');
  expect(folder.read('a.txt')).toBe('new');
});

test('without the picker, a folder is imported, edited in browser storage and downloaded', async ({
  app,
  tab,
  model,
}) => {
  await tab.page.addInitScript('delete window.showDirectoryPicker');
  await tab.page.reload();
  await expect(tab.main).toContainText('This browser cannot give a web app a folder');
  const original = app.folder({ 'src/a.txt': 'old', '.env': 'KEY=1', 'node_modules/x/i.js': '' });
  const chooser = tab.page.waitForEvent('filechooser');
  await tab.button('Import a copy…').click();
  await (await chooser).setFiles(original.root);
  await expect(tab.button('project')).toBeVisible();

  model.will(call('write_file', { path: 'src/a.txt', content: 'new' }), say('Written.'));
  await tab.send('Write');
  await tab.button('Approve').click();
  await tab.answered('Written.');
  await tab.button('project').click();
  const download = tab.page.waitForEvent('download');
  await tab.page.getByRole('menuitem', { name: 'Download as ZIP' }).click();
  const zipped = Object.entries(unzipSync(fs.readFileSync(await (await download).path())));
  expect(Object.fromEntries(zipped.map(([name, bytes]) => [name, Buffer.from(bytes).toString()]))).toEqual({
    'project/.env': 'KEY=1',
    'project/src/a.txt': 'new',
  });
  expect(original.read('src/a.txt')).toBe('old');
});

test('a runaway pattern is ended, and the next search works', async ({ tab, model }) => {
  await tab.button('Try the sample project').click();
  model.will(
    call('search_files', { pattern: '^(.*)*(.*)*[#§]$' }),
    call('search_files', { pattern: 'SHIPPING =' }),
    say('Found.'),
  );
  await tab.send('Search');
  await tab.answered('Found.');
  expect(model.results()).toEqual([
    expect.stringContaining('took too long'),
    'src/basket.js:1: const SHIPPING = 495;',
  ]);
});
