import fs from 'node:fs';
import { expect, test } from '../support/app';
import { call, calls, say } from '../support/model-server';

const greet = call('patch_file', { path: 'src/app.ts', old_text: 'hello', new_text: 'goodbye' });
const APP = 'const word = "hello";\r\nconsole.log(word);\r\n';

test('an approved edit reaches the disk, and Undo brings back the same bytes', async ({
  tab,
  model,
  work,
}) => {
  const folder = await work({ 'src/app.ts': APP, 'AGENTS.md': 'Always use double quotes.' });
  fs.chmodSync(folder.path('src/app.ts'), 0o755);
  model.will(call('read_file', { path: 'src/app.ts' }), greet, say('Changed the word.'));
  await tab.send('Say goodbye');

  await expect(tab.log.getByRole('deletion')).toHaveText('const word = "hello";');
  await expect(tab.log.getByRole('insertion')).toHaveText('const word = "goodbye";');
  await expect(tab.page.getByRole('img', { name: 'Waiting for you' })).toBeVisible();
  expect(folder.read('src/app.ts')).toBe(APP);
  expect(model.requests[0]?.messages[0]?.content).toContain('Always use double quotes.');

  await tab.button('Approve').click();
  await tab.answered('Changed the word.');
  expect(folder.read('src/app.ts')).toBe(APP.replace('hello', 'goodbye'));
  expect(fs.statSync(folder.path('src/app.ts')).mode & 0o111).toBe(0o111);

  await tab.button('Undo').click();
  await expect(tab.log.getByText('Undone: app.ts')).toBeVisible();
  expect(folder.snapshot()).toEqual({ 'AGENTS.md': 'Always use double quotes.', 'src/app.ts': APP });
});

test('a rejected edit writes nothing, and the model hears the reason', async ({ tab, model, work }) => {
  const folder = await work({ 'src/app.ts': APP });
  model.will(greet, call('read_file', { path: 'src/app.ts' }), say('Left it.'));
  await tab.send('Say goodbye');
  await tab.page.getByLabel('Reason').fill('Keep it friendly');
  await tab.button('Reject').click();
  await tab.answered('Left it.');
  expect(model.results()).toEqual([
    expect.stringContaining('Keep it friendly'),
    expect.stringContaining('"hello"'),
  ]);
  expect(folder.read('src/app.ts')).toBe(APP);
});

test('a batch of writes, a rename and a delete is approved at once and undone as one turn', async ({
  tab,
  model,
  work,
}) => {
  const before = { 'a.txt': 'a\n', 'old/b.py': 'b\n', 'c.txt': 'c\n' };
  const folder = await work(before);
  model.will(
    calls(
      ['write_file', { path: 'deep/er/new.txt', content: 'new\n' }],
      ['write_file', { path: 'a.txt', content: 'more\n', append: true }],
      ['rename_file', { path: 'old', new_path: 'lib' }],
      ['delete_file', { path: 'c.txt' }],
    ),
    say('Tidied.'),
  );
  await tab.send('Tidy up');
  await tab.button('Approve all').click();
  await tab.answered('Tidied.');
  expect(folder.snapshot()).toEqual({ 'a.txt': 'a\nmore\n', 'deep/er/new.txt': 'new\n', 'lib/b.py': 'b\n' });
  expect(folder.has('old')).toBe(false);

  await tab.send('/undo');
  await expect(tab.log.getByText(/^Undone/)).toBeVisible();
  expect(folder.snapshot()).toEqual(before);
  expect(fs.readdirSync(folder.root).sort()).toEqual(['a.txt', 'c.txt', 'old']);
});

test('a file edited after its diff was shown is not overwritten', async ({ tab, model, work }) => {
  const folder = await work({ 'src/app.ts': APP });
  model.will(greet, say('I see.'));
  await tab.send('Say goodbye');
  await expect(tab.button('Approve')).toBeVisible();
  folder.write({ 'src/app.ts': 'my own hello\n' });
  await tab.button('Approve').click();
  await tab.answered('I see.');
  expect(folder.read('src/app.ts')).toBe('my own hello\n');
  await expect(tab.log.getByText('changed on disk after the diff was made')).toBeVisible();
});

test('review mode works in a draft until Apply all', async ({ tab, model, work }) => {
  const folder = await work({ 'src/app.ts': APP });
  model.will(
    greet,
    call('write_file', { path: 'notes.md', content: 'goodbye notes\n' }),
    call('search_files', { pattern: 'goodbye' }),
    say('Ready for review.'),
  );
  await tab.send('/mode review');
  await tab.send('Say goodbye');
  await tab.answered('Ready for review.');
  expect(model.results()[2]).toBe('notes.md:1: goodbye notes\nsrc/app.ts:1: const word = "goodbye";');
  expect(folder.snapshot()).toEqual({ 'src/app.ts': APP });

  await tab.page.reload();
  await tab.button('Apply all').click();
  await expect(tab.button('Undo')).toBeVisible();
  expect(folder.snapshot()).toEqual({
    'notes.md': 'goodbye notes\n',
    'src/app.ts': APP.replace('hello', 'goodbye'),
  });
  await tab.button('Undo').click();
  await expect(tab.log.getByText(/^Undone/)).toBeVisible();
  expect(folder.snapshot()).toEqual({ 'src/app.ts': APP });
});

test('a card can switch the chat to review, and the draft can then be discarded', async ({
  tab,
  model,
  work,
}) => {
  const folder = await work({ 'src/app.ts': APP });
  model.will(greet, say('Drafted.'));
  await tab.send('Say goodbye');
  await tab.button('Review at the end').click();
  await tab.answered('Drafted.');
  await tab.button('Discard all').click();
  await expect(tab.page.getByText('No changes are waiting')).toBeVisible();
  expect(folder.read('src/app.ts')).toBe(APP);
});

test('Undo shows a conflict instead of overwriting a later edit', async ({ tab, model, work }) => {
  const folder = await work({ 'src/app.ts': APP });
  model.will(greet, say('Done.'));
  await tab.send('/mode auto');
  await tab.send('Say goodbye');
  await tab.answered('Done.');
  const mine = APP.replace('hello', 'farewell');
  folder.write({ 'src/app.ts': mine });

  await tab.button('Undo').click();
  const dialog = tab.page.getByRole('dialog');
  await expect(dialog.getByRole('deletion')).toHaveText('const word = "farewell";');
  expect(folder.read('src/app.ts')).toBe(mine);
  await dialog.getByLabel('Restore anyway').check();
  await dialog.getByRole('button', { name: 'Undo' }).click();
  await expect(dialog).toBeHidden();
  expect(folder.read('src/app.ts')).toBe(APP);
});

test('Settings make a tool ask, or deny it', async ({ tab, model, work }) => {
  const folder = await work({ 'src/app.ts': APP });
  await tab.go('/settings/tools');
  await tab.page.getByLabel('read_file').selectOption('Ask');
  await tab.page.getByLabel('patch_file').selectOption('Deny');
  await expect(tab.page.getByLabel('patch_file')).toHaveValue('deny');
  await tab.go('/chat/new');
  model.will(call('read_file', { path: 'src/app.ts' }), greet, say('I may not.'));
  await tab.send('Say goodbye');
  await tab.button('Approve').click();
  await tab.answered('I may not.');
  expect(model.results()).toEqual([
    expect.stringContaining('hello'),
    expect.stringContaining('turned patch_file off'),
  ]);
  expect(folder.read('src/app.ts')).toBe(APP);
});
