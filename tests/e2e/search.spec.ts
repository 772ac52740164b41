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
});
