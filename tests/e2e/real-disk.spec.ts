import fs from 'node:fs';
import { expect, test } from '../support/app';
import { call, say } from '../support/model-server';
import { play, START_FILES } from '../support/reference/play';
import { throughScreens } from '../support/reference/through-screens';

const STAYING = { 'api/.env': 'A=1', 'api/.git/refs/': '', 'api/Why?.md': '?' };
const API = { ...STAYING, 'api/app.js': 'a', 'api/run': 'go', 'api/uploads/': '' };
const STAYS = /stay where they are.*api\/\.env, .*api\/\.git, .*api\/Why\?\.md/;

test('a directory moves with its modes and empty directories, and what cannot move is told first', async ({
  tab,
  model,
  work,
}) => {
  const folder = await work(API);
  fs.chmodSync(folder.path('api/run'), 0o755);
  fs.chmodSync(folder.path('api/app.js'), 0o644);
  const before = folder.tree();
  const modesIn = (directory: string) => ['run', 'app.js'].map((name) => folder.mode(`${directory}/${name}`));
  function expectMoved() {
    const moved = { 'server/': '', 'server/app.js': 'a', 'server/run': 'go', 'server/uploads/': '' };
    expect(folder.tree()).toEqual({ 'api/': '', 'api/.git/': '', ...STAYING, ...moved });
    expect(modesIn('server')).toEqual(['755', '644']);
  }

  for (const move of [
    call('rename_file', { path: 'api', new_path: 'server' }),
    call('run_command', { command: 'mv api server' }),
  ]) {
    model.will(move, say('Moved.'));
    await tab.send('Move it');
    await expect(tab.button('Approve')).toBeVisible();
    await expect(tab.log.getByRole('status').filter({ hasText: STAYS }).last()).toBeVisible();
    await tab.button('Approve').click();
    await expect(tab.button('Undo')).toBeVisible();
    await tab.answered('Moved.');
    expect(model.results().at(-1)).toContain('api/Why?.md');
    expectMoved();
    await tab.button('Undo').click();
    await expect(tab.button('Undo')).toBeHidden();
    expect([folder.tree(), modesIn('api')]).toEqual([before, ['755', '644']]);
  }

  model.will(call('run_command', { command: 'mv api/run api/run.sh' }), say('Left.'));
  await tab.send('Name it');
  await expect(tab.log.getByText('loses its permissions')).toBeVisible();
  await tab.button('Reject').click();
  await tab.answered('Left.');

  const rename = async (name: string, to: string) => {
    await tab.button(`Actions for ${name}`).click();
    await tab.page.getByRole('menuitem', { name: 'Rename' }).click();
    await tab.page.getByRole('dialog').getByLabel('Name').fill(to);
    await tab.button('Rename').click();
  };
  await tab.go('/files');
  await rename('api', 'server');
  await expect(tab.page.getByRole('dialog').getByText(STAYS)).toBeVisible();
  expect(folder.tree()).toEqual(before);
  await tab.button('Rename anyway').click();
  await expect(tab.page.getByText(/Still in place.*Why\?\.md/)).toBeVisible();
  expectMoved();

  folder.write({ 'linked/a.txt': 'a' });
  fs.symlinkSync('a.txt', folder.path('linked/link'));
  await tab.page.reload();
  await rename('linked', 'server');
  await expect(tab.page.getByRole('alert')).toContainText('server');
  await tab.page.getByRole('dialog').getByLabel('Name').fill('other');
  await tab.page.keyboard.press('Enter');
  await expect(tab.page.getByText(/Not removed.*linked\//)).toBeVisible();
});

test('long names, links, accents, Python’s stale writes and a renamed folder @slow', async ({
  tab,
  model,
  work,
}) => {
  const decomposed = 'café.md'.normalize('NFD');
  const folder = await work({ 'b.txt': 'old\n', [decomposed]: 'old\n' });
  fs.symlinkSync('b.txt', folder.path('link.txt'));
  model.will(call('read_file', { path: 'b.txt' }), say('Read.'));
  await tab.send('/mode auto');
  await tab.send('Read');
  await tab.answered('Read.');

  const before = folder.write({ 'b.txt': 'mine\n' }).tree();
  const steps = [
    [call('write_file', { path: `new/${'x'.repeat(256)}`, content: 'x' }), 'too long'],
    [call('run_command', { command: 'mkdir a; echo a > a/a; echo x > link.txt' }), 'symbolic link'],
    [call('run_python', { code: "open('b.txt', 'w').write('new')" }), 'changed since you read it'],
    [call('run_python', { code: "import os; os.remove('b.txt')" }), 'changed since you read it'],
    [call('run_python', { code: "t = open('b.txt').read(); open('b.txt', 'w').write(t * 2)" }), 'Applied'],
    [call('write_file', { path: 'café.md'.normalize('NFC'), content: 'new\n' }), 'Applied'],
  ] as const;
  model.will(...steps.map(([step]) => step), say('Tried.'));
  await tab.send('Write');
  await expect(tab.log.getByText('Tried.')).toBeVisible({ timeout: 120_000 });
  expect(model.results().slice(1)).toEqual(steps.map(([, told]) => expect.stringContaining(told)));
  expect(folder.tree()).toEqual({ ...before, 'b.txt': 'mine\nmine\n', [decomposed]: 'new\n' });

  fs.renameSync(folder.root, `${folder.root}-renamed`);
  await tab.button('Undo').click();
  await expect(tab.page.getByRole('alert')).toContainText('“project” is missing');
  await expect(tab.button('Redo')).toBeHidden();
  fs.renameSync(`${folder.root}-renamed`, folder.root);
  await tab.button('Undo').click();
  await expect(tab.button('Redo')).toBeVisible();
  expect(folder.tree()).toEqual(before);
});

test('random writes, applies and undos leave the real disk as the reference has it @slow', async ({
  tab,
  model,
  work,
}) => {
  test.slow();
  const player = await throughScreens(tab, model, await work(START_FILES));
  const log = await play(player, Number(process.env.DESKHAND_SEED ?? 3), 20);
  expect(log.length).toBeGreaterThanOrEqual(20);
});
