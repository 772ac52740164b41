import fs from 'node:fs';
import { expect, test } from 'vitest';
import type { Mode } from '@/core/chat/records';
import { draftOf } from '@/core/workspace/draft/drafts';
import { startEngine } from '../../../support/engine';
import { gitIn, makeRepository } from '../../../support/git';
import { call, say } from '../../../support/model-server';

async function start(mode: Mode = 'ask') {
  const engine = await startEngine({ mode });
  const sh = async (command: string) => (await engine.user('run_command', { command })).output;
  return { ...engine, sh, git: makeRepository(engine.folder) };
}

test('a secret that was committed stays hidden', async () => {
  const { sh, git, folder } = await start();
  folder.write({ '.env': 'hunter2\n' });
  git('add', '.env');
  git('commit', '-m', 'Oops');
  folder.write({ '.env': 'hunter2 again\n' });
  const blob = git('rev-parse', 'HEAD:.env').trim();
  expect(
    await sh(
      `git show; git diff; git log -p; git show HEAD:.env; git show HEAD:src/../.env; git show ${blob}`,
    ),
  ).not.toContain('hunter2');
});

test('a commit asks even when allowed, holds only its files, and leaves the rest staged', async () => {
  const { model, send, decide, git, db } = await start('auto');
  await db.settings.put({ key: 'policies', value: { git_commit: 'allow' }, updatedAt: 0 });
  const staged = git('diff', '--staged');
  model.will(
    call('run_command', { command: 'git add run.sh new gone.txt go.bat build; git commit -m Third' }),
    say('Done.'),
  );
  expect(await send()).toEqual({ status: 'waiting' });
  await decide('approve');
  expect(git('show', '--name-status', '--format=%s %an')).toBe(
    'Third Test User\n\nM\tgo.bat\nD\tgone.txt\nA\tnew/deep/n.txt\nM\trun.sh\n',
  );
  expect(git('ls-tree', 'HEAD', 'run.sh', 'link')).toMatch(/^120000.*\n100755/);
  expect([git('diff', '--staged'), git('show', 'HEAD:go.bat')]).toEqual([staged, '1\n3\n']);
  expect(git('status', '--porcelain')).not.toMatch(/run\.sh|new\/|gone|go\.bat/);
  expect([git('fsck', '--strict', '--no-dangling'), git('reflog', '-1', '--format=%gs')]).toEqual([
    '',
    'commit: Third\n',
  ]);
});

test('a file that changes after it was shown is asked about again, and index.lock is respected', async () => {
  const { model, send, decide, git, folder } = await start();
  const head = git('rev-parse', 'HEAD');
  model.will(call('git_commit', { message: 'Third', paths: ['run.sh'] }), say('Done.'));
  await send();
  folder.write({ 'run.sh': 'unreviewed\n' });
  expect(await decide('approve')).toEqual({ status: 'waiting' });
  folder.write({ '.git/index.lock': 'theirs' });
  await decide('approve');
  expect(model.results()).toEqual([expect.stringContaining('index.lock exists')]);
  expect([git('rev-parse', 'HEAD'), folder.read('.git/index.lock')]).toEqual([head, 'theirs']);
});

test('a draft goes to a new branch, and never to the current one', async () => {
  const { tool, git, folder, user } = await start('review');
  await tool('run_command', { command: 'echo 5 >> src/a.txt; mv same.bat src/' });
  const state = () => [
    git('status', '--porcelain', '-b'),
    folder.bytes('.git/index'),
    folder.read('src/a.txt'),
  ];
  const before = state();
  expect(await tool('git_commit', { message: 'No', paths: ['src/a.txt'] })).toContain('not on the disk yet');
  await expect(user('git_commit', { message: 'No', new_branch: 'x', fingerprint: 'other' })).rejects.toThrow(
    'changed after they were shown',
  );
  for (const name of ['main', 'Main/x', '../HEAD', 'a b'])
    await expect(user('git_commit', { message: 'No', new_branch: name })).rejects.toThrow(
      /exists already|not a valid/,
    );
  await tool('git_commit', { message: 'Draft', new_branch: 'maintenance/tidy' });
  expect(git('diff', '--name-status', 'main', 'maintenance/tidy')).toBe(
    'M\tsrc/a.txt\nR100\tsame.bat\tsrc/same.bat\n',
  );
  expect([state(), git('fsck', '--strict', '--no-dangling')]).toEqual([before, '']);
});

test('the first commit takes its author from the settings, and read-only mode refuses one', async () => {
  const { tool, user, folder, chatId } = await startEngine({ files: { 'a.txt': 'a' } });
  expect(await tool('git_status', {})).toContain('No git repository');
  const git = gitIn(folder);
  git('init', '-b', 'main');
  expect(await tool('git_log', {})).toContain('no commits yet');
  const commit = () => tool('git_commit', { message: 'First', paths: ['.'] });
  expect(await commit()).toContain('needs a name and an email');
  await user('set_git_identity', { name: '测试', email: 'test@example.com' });
  await commit();
  expect([git('log', '--format=%an %s'), git('status', '--porcelain'), git('fsck', '--strict')]).toEqual([
    '测试 First\n',
    '',
    '',
  ]);
  await user('update_chat', { chat_id: chatId, mode: 'read-only' });
  expect(await commit()).toContain('read-only mode');
});

test('an unsupported repository gets its cause', async () => {
  const { user, git, folder } = await start();
  const status = () => user('git_status', {});
  git('update-index', '--split-index');
  await expect(status()).rejects.toThrow('split or sparse');
  git('update-index', '--no-split-index', '--index-version', '4');
  await expect(status()).rejects.toThrow('version 4');
  fs.rmSync(folder.path('.git'), { recursive: true });
  git('init', '--object-format=sha256');
  await expect(status()).rejects.toThrow('SHA-256');
  folder.write({ 'src/.git': 'gitdir: elsewhere' });
  await expect(user('git_status', { path: 'src' })).rejects.toThrow('linked worktree');
});

test('apply and commit writes and commits the draft, or does neither', async () => {
  const { tool, user, git, folder, db, chatId, model } = await start('review');
  await tool('run_command', { command: 'echo 5 >> src/a.txt; echo n > n.txt; echo x > build/x' });
  const { fingerprint } = await user('plan_commit', { new_branch: 'main' });
  const request = { files: await draftOf(db, chatId), message: 'Five', fingerprint };
  for (const wrong of [{ fingerprint: 'other' }, { message: ' ' }])
    await expect(user('apply_and_commit', { ...request, ...wrong })).rejects.toThrow(/were shown|empty/);
  expect(folder.snapshot()['n.txt']).toBeUndefined();

  model.will(say('```\nAdd five\n```'));
  expect(await user('propose_commit_message', {})).toBe('Add five');
  expect(JSON.stringify(model.requests.at(-1))).toMatch(/Second.*\+5/);
  const staged = git('diff', '--staged');
  expect(await user('apply_and_commit', request)).toContain('] Five');
  expect([git('show', '--name-only', '--format='), git('status', '-s', 'n.txt', 'src/a.txt')]).toEqual([
    'n.txt\nsrc/a.txt\n',
    '',
  ]);
  expect([folder.read('build/x'), git('diff', '--staged'), await draftOf(db, chatId)]).toEqual([
    'x\n',
    staged,
    [],
  ]);
});
