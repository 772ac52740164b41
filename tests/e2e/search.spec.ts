import fs from 'node:fs';
import { expect, test } from '../support/app';
import { gitIn } from '../support/git';
import { call, say } from '../support/model-server';

test('search and git status show each outside edit, and the agent’s own, at the next call @slow', async ({
  tab,
  model,
  work,
}) => {
  const folder = await work({ 'a.txt': 'pin 1\n', 'src/deep/b.txt': 'pin 2\n', '.env': 'pin' });
  const git = gitIn(folder);
  const long = new Date(2020, 0);
  fs.utimesSync(folder.path('a.txt'), long, long);
  folder.write({ '.gitignore': '.env\n' });
  git('init');
  git('add', '-A');
  git('-c', 'user.name=Test User', '-c', 'user.email=test@example.com', 'commit', '-m', 'First');
  await tab.send('/mode auto');

  let turn = 0;
  async function look(...before: ReturnType<typeof call>[]) {
    model.will(
      ...before,
      call('search_files', { pattern: 'pin' }),
      call('use_tool', { name: 'git_status', input: { branch: false } }),
      say(`Looked ${++turn}.`),
    );
    await tab.send('Look');
    await tab.answered(`Looked ${turn}.`);
    const [found, status] = model.results().slice(-2);
    if (turn > 2) expect(status.trimEnd()).toBe(git('status', '--porcelain').trimEnd());
    return found.split('\n');
  }

  expect(await look()).toEqual(['a.txt:1: pin 1', 'src/deep/b.txt:1: pin 2']);
  // The same size and the same date.
  folder.write({ 'a.txt': 'pin 3\n' });
  fs.utimesSync(folder.path('a.txt'), long, long);
  expect(await look()).toEqual(['a.txt:1: pin 3', 'src/deep/b.txt:1: pin 2']);

  fs.renameSync(folder.path('src'), folder.path('lib'));
  folder.write({ 'a.txt': 'none\n', 'new/er/c.txt': 'x\r\npin 4\r\n' });
  expect(await look()).toEqual(['lib/deep/b.txt:1: pin 2', 'new/er/c.txt:2: pin 4']);

  folder.write({ '.gitignore': '.env\nnew\n', 'lib/deep/b.txt': 'pin 5\n' });
  expect(await look(call('write_file', { path: 'own/d.txt', content: 'pin 6\n' }))).toEqual([
    'lib/deep/b.txt:1: pin 5',
    'own/d.txt:1: pin 6',
  ]);

  // On Linux, Chromium does not report an edit that comes straight after a directory has moved.
  const names = ['own', ...'abcdefghijklmnop'.split(''), 'mine'].map((name) => folder.path(name));
  for (let at = 1; at < names.length; at++) fs.renameSync(names[at - 1], names[at]);
  fs.writeFileSync(folder.path('lib/deep/b.txt'), 'pin 7\n');
  expect(await look()).toEqual(['lib/deep/b.txt:1: pin 7', 'mine/d.txt:1: pin 6']);
});

test('what commands remember of a folder follows each change to it @slow', async ({ tab, model, work }) => {
  const folder = await work({ 'app/node_modules/p/index.js': 'exports.n = 1;', 'src/a.txt': 'pin\n' });
  await tab.send('/mode review');
  const command = `cd app; node -p "try { require('p').n } catch { 'absent' }"; cd ..; find . -name '*.txt'; grep -rl pin .`;
  let turn = 0;
  async function look(...before: ReturnType<typeof call>[]) {
    model.will(...before, call('run_command', { command }), say(`Looked ${++turn}.`));
    await tab.send('Look');
    await tab.answered(`Looked ${turn}.`);
    return model.results().at(-1).replaceAll('\n', ' ');
  }
  await look();
  expect(await look()).toBe('1 ./src/a.txt ./src/a.txt');

  folder.write({
    'app/node_modules/p/index.js': 'exports.n = 2;',
    'src/a.txt': 'pun\n',
    'src/x/y/b.txt': 'pin\n',
  });
  expect(await look()).toBe('2 ./src/a.txt ./src/x/y/b.txt ./src/x/y/b.txt');

  // Only the directory above the package is reported.
  fs.renameSync(folder.path('app'), folder.path('old'));
  folder.write({ 'app/': '' });
  fs.rmSync(folder.path('src/x'), { recursive: true });
  expect(await look()).toBe('absent ./src/a.txt [Exit code 1]');

  const draft = (path: string, content: string) => call('write_file', { path, content });
  expect(await look(draft('app/node_modules/p/index.js', 'exports.n = 3;'), draft('src/c.txt', 'pin'))).toBe(
    '3 ./src/a.txt ./src/c.txt ./src/c.txt',
  );
  expect(await look(draft('app/node_modules/p/index.js', 'exports.n = 4;'))).toMatch(/^4 /);
});

test('filters that an earlier visit stored hide no change, hold no text, and go with the grant @slow', async ({
  app,
  tab,
  model,
}) => {
  const folder = app.folder({ 'a.txt': 'pin 1\n', 'src/b.txt': 'nothing\n', 'src/c.txt': 'pin 2\n' });
  const long = new Date(2020, 0);
  for (const name of ['a.txt', 'src/b.txt', 'src/c.txt']) fs.utimesSync(folder.path(name), long, long);
  await tab.dropFolder(folder);
  await expect.poll(async () => (await tab.rows('searchFilters')).length).toBe(2);
  expect(JSON.stringify(await tab.rows('searchFilters'))).not.toContain('nothing');

  const address = tab.page.url();
  await tab.page.goto('about:blank');
  folder.write({ 'src/b.txt': 'pin 333\n', 'src/d.txt': 'pin 4\n' });
  fs.rmSync(folder.path('src/c.txt'));
  await tab.page.goto(address);
  model.will(call('search_files', { pattern: 'pin' }), say('Looked.'));
  await tab.send('Look');
  await tab.answered('Looked.');
  expect(model.results()).toEqual(['a.txt:1: pin 1\nsrc/b.txt:1: pin 333\nsrc/d.txt:1: pin 4']);

  await tab.go('/settings/folders');
  await tab.page.getByRole('button', { name: /^Revoke/ }).click();
  await expect.poll(() => tab.rows('searchFilters')).toEqual([]);
});
