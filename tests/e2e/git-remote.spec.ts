import { expect, test } from '../support/app';
import { GIT_TOKEN, startGitServer } from '../support/git-server';
import { startGitHub } from '../support/github-server';
import { call, say } from '../support/model-server';

test('a branch, an add, a commit and a push, each a call of its own, reach git http-backend @slow', async ({
  app,
  tab,
  model,
}) => {
  const folder = app.folder({ 'a.txt': '1\n' });
  const { origin, control, local, remote, colleague, close } = await startGitServer(folder);
  await tab.go('/settings/git');
  await tab.button('Add a token').click();
  await tab.page.getByLabel('Address').fill(origin);
  await tab.saveGitToken(GIT_TOKEN, 'git');
  await expect(tab.main.getByRole('listitem').filter({ hasText: origin })).toBeVisible();
  await tab.go('/chat/new');
  await tab.dropFolder(folder);
  await expect(tab.page.getByRole('note', { name: 'Branch main' })).toBeVisible();

  folder.write({ 'a.txt': '1\n2\n' });
  colleague('seq 999 > b.txt; git add b.txt; git commit -qm Theirs; git push -q');
  const commands = [
    'git checkout -b fix/one',
    'git add a.txt',
    'git commit -m Two',
    'git push -u origin fix/one',
    'git fetch',
    'git fetch',
  ];
  model.will(...commands.map((command) => call('run_command', { command })), say('Pushed it.'));
  await tab.send('Ship it');
  const card = tab.log.locator('[data-question]');
  for (const shown of [
    /Branch fix\/one/,
    /Two.*Author/,
    new RegExp(`${origin}/ann/project.git.*Commits\\w{7} Two`, 's'),
    /git fetch/,
  ]) {
    await expect(card).toContainText(shown);
    await tab.button('Approve').click();
  }
  await expect.poll(() => model.results()[4]).toContain('main -> origin/main');
  control.allowsBrowsers = false;
  await tab.button('Approve').click();
  await tab.answered('Pushed it.');
  close();
  expect(model.results()[5]).toContain('does not let web apps read that (CORS)');
  await expect(tab.page.getByRole('note', { name: 'Branch fix/one' })).toBeVisible();
  expect(remote('git fsck --strict; git show fix/one:a.txt')).toBe('1\n2\n');
  expect(local('git fsck --strict; git status -sb; git show origin/main:b.txt | tail -1')).toBe(
    '## fix/one\n999\n',
  );
});

test('from the Changes panel, a draft becomes a pull request with its CI, and is applied and committed', async ({
  app,
  tab,
  model,
}) => {
  const folder = app.folder({ 'main.go': 'package main\n' });
  const { control, local, remote, close } = await startGitHub(folder);
  await tab.dropFolder(folder);
  await tab.send('/mode review');
  model.will(call('write_file', { path: 'pear.go', content: 'package pear\n' }), say('Drafted.'));
  await tab.send('Add a pear');
  await tab.answered('Drafted.');

  await tab.button('Open a pull request').click();
  await tab.saveGitToken(GIT_TOKEN, 'github');
  await tab.page.getByLabel('Title').fill('Add a pear');
  await tab.page.getByLabel('Branch', { exact: true }).fill('pear');
  await tab.button('Push and open').click();
  const ci = tab.page.getByRole('region', { name: 'CI' });
  await expect(ci.getByRole('link', { name: 'Pull request #1' })).toBeVisible();
  const statuses = [
    { context: 'go vet', state: 'failure', description: 'pear.go:1', target_url: 'javascript:alert(1)' },
  ];
  control.ci.set(remote('git rev-parse pear').trim(), { statuses });
  await tab.button('Ask for the CI status again').click();
  await expect(ci).toContainText(/CI failed.*go vet.*pear.go:1/);
  await expect(ci.getByRole('link')).toHaveCount(1);

  model.will(call('write_file', { path: 'pear.go', content: 'package main\n' }), say('Fixed.'));
  await tab.button('Ask for a fix').click();
  await expect(ci.getByRole('status')).toHaveText('CI has not seen this draft');
  await tab.button('Push the draft').click();
  await tab.button('Push').click();
  await expect(ci.getByRole('status')).toHaveText('Pushed. No CI result yet');
  expect(remote('git show pear:pear.go')).toBe('package main\n');

  await tab.button('Apply and commit').click();
  await expect(tab.page.getByLabel('What the commit does')).not.toBeEmpty();
  await tab.page.getByRole('dialog').getByRole('button', { name: 'Apply and commit' }).click();
  await expect(tab.page.getByText('Applied and committed: [main')).toBeVisible();
  close();
  expect([local('git status -s; git show HEAD:pear.go'), control.faults]).toEqual(['package main\n', []]);
});
