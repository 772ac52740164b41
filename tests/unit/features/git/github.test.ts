import { expect, onTestFinished, test } from 'vitest';
import { draftOf } from '@/core/workspace/draft/drafts';
import { startEngine } from '../../../support/engine';
import { GIT_TOKEN } from '../../../support/git-server';
import { startGitHub } from '../../../support/github-server';
import { call, say } from '../../../support/model-server';

async function start() {
  const engine = await startEngine({
    mode: 'review',
    files: { 'main.go': 'package main\n', 'docs/a.md': 'a\n' },
  });
  const github = await startGitHub(engine.folder);
  onTestFinished(() => {
    github.close();
    expect(github.control.faults).toEqual([]);
  });
  await engine.user('save_git_host', { url: github.origin, kind: 'github', token: GIT_TOKEN });
  const git = async (line: string) => engine.user('run_git', { args: line.split(' ') });
  return { ...engine, ...github, git };
}

const job = (conclusion: string | null) => ({
  id: 7,
  name: 'test',
  status: conclusion ? 'completed' : 'in_progress',
  conclusion,
  html_url: 'https://ci.example/7',
  app: { slug: 'github-actions' },
  output: { title: null, summary: null, text: null, annotations_count: Number(conclusion === 'failure') },
});

test('one approval takes a draft to a pull request, and the agent reads why CI failed and pushes a fix', async () => {
  const { tool, model, send, decide, control, remote, local, db, chatId } = await start();
  await tool('run_command', { command: 'echo pear >> main.go; echo b > docs/b.md' });
  model.will(call('open_pull_request', { title: 'Add a pear', branch: 'pear' }), say('Done.'));
  expect([await send(), remote('git branch')]).toEqual([{ status: 'waiting' }, '* main\n']);
  expect(await decide('approve')).toEqual({ status: 'idle' });
  expect(control.pulls).toMatchObject([
    { title: 'Add a pear', head: { ref: 'pear' }, base: { ref: 'main' } },
  ]);
  expect(await tool('get_ci_status', {})).toContain('no check has reported yet');

  const log =
    '2044-01-01T00:00:00.1Z \x1B[31m--- FAIL: TestPear\x1B[0m\n2044-01-01T00:00:01.1Z ##[error]Exit code 1\nCleaning up';
  const statuses = [{ context: 'lint', state: 'success', description: null, target_url: null }];
  control.ci.set(remote('git rev-parse pear').trim(), { statuses, runs: [job('failure')], log });
  expect(await tool('get_ci_status', {})).toMatch(
    /: failed\.\npassed: lint\n[^]*main.go:3: undefined: pear\n.*\n--- FAIL: TestPear\n##\[error\]Exit code 1$/,
  );
  control.hidesCheckRuns = true;
  expect(await tool('get_ci_status', {})).toContain('--- FAIL: TestPear');
  control.hidesCheckRuns = false;

  await tool('run_command', { command: 'echo "var pear" >> main.go; rm docs/b.md' });
  expect(await tool('open_pull_request', { title: 'Declare it' })).toContain('Pull request #1');
  expect(remote('git fsck --strict; git log --format=%s pear; git diff --name-only main pear')).toBe(
    'Declare it\nAdd a pear\nFirst\nmain.go\n',
  );
  control.ci.set(remote('git rev-parse pear').trim(), { runs: [job(null)] });
  expect(await tool('get_ci_status', {})).toContain(': running.');
  control.ci.set(remote('git rev-parse pear').trim(), { runs: [job('success')] });
  expect(await tool('get_ci_status', {})).toContain(': passed.');
  expect([
    local('git fsck --strict; git status -sb; git rev-parse pear'),
    (await draftOf(db, chatId)).length,
  ]).toEqual([`## main...origin/main\n${remote('git rev-parse pear')}`, 1]);
});

test('without a draft the current branch is proposed, and a pull request that is open already is found', async () => {
  const { user, local, control, db, chatId } = await start();
  await expect(user('open_pull_request', { title: 'No' })).rejects.toThrow('Commit to another branch first');
  local('git switch -qc topic; git commit -q --allow-empty -m Two');
  await user('open_pull_request', { title: 'Two' });
  await db.pushedBranches.delete(chatId);
  expect([await user('open_pull_request', { title: 'Two' }), control.pulls]).toMatchObject([
    { number: 1, branch: 'topic' },
    { length: 1 },
  ]);
});

test("commits keep their ids through GitHub's API, whatever their time zones, modes and signatures", async () => {
  const { git, local, colleague, remote } = await start();
  const zones = { GIT_AUTHOR_DATE: '1700000000 +0545', GIT_COMMITTER_DATE: '1700000001 -0800' };
  colleague(
    String.raw`git switch -qc side; printf '\0\xff' > docs/文.bin; ln -s main.go link; git add -A; git commit -qm Side -m Body
    git switch -q main; touch run; chmod +x run; git add run; git commit -qm Run; git merge -q side; git tag -am One v1
    git reset -q $(git cat-file commit HEAD | sed '/^committer/a gpgsig -----BEGIN-----\n \n abc\n -----END-----' | git hash-object -wt commit --stdin)
    git push -q --tags origin main side`,
    zones,
  );
  await git('fetch --tags');
  expect(local('git fsck --strict; git rev-parse origin/main origin/side v1')).toBe(
    remote('git rev-parse main side v1'),
  );
  local(
    'git merge -q origin/main; mkdir -p a/b; echo c > a/b/c; git add a; git commit -qm Mine; git tag -am Two v2',
    zones,
  );
  for (const line of ['push', 'push origin v2']) await git(line);
  expect(remote('git fsck --strict; git rev-parse main v2')).toBe(local('git rev-parse main v2'));
});

test('a refusal names its cause, and leaves no branch behind', async () => {
  const { user, tool, git, control, colleague, local, origin } = await start();
  await tool('write_file', { path: 'b.go', content: 'b\n' });
  const open = (more = {}) => user('open_pull_request', { title: 'B', branch: 'taken', ...more });
  colleague('git commit -q --allow-empty -m Theirs; git push -q origin HEAD:taken');
  await expect(open()).rejects.toMatchObject({ code: 'git_moved' });
  await expect(open({ fingerprint: 'other' })).rejects.toMatchObject({ code: 'git_stale' });
  control.isRateLimited = true;
  await expect(git('fetch')).rejects.toMatchObject({ code: 'git_rate_limit', details: { minutes: 10 } });
  await user('save_git_host', { url: origin, kind: 'github', token: 'another-token-0123456789' });
  await expect(open()).rejects.toMatchObject({ code: 'git_token' });
  await user('remove_git_host', { url: origin });
  await expect(open()).rejects.toMatchObject({ code: 'git_no_forge' });
  expect([local('git branch'), control.pulls]).toEqual(['* main\n', []]);
});

test('a scheduled run pushes only a maintenance branch of its own', async () => {
  const { user, tool, git, db, chatId, colleague, remote } = await start();
  await tool('write_file', { path: 'b.go', content: 'b\n' });
  await db.workflowRuns.add({ id: chatId, trigger: 'schedule', status: 'done', updatedAt: 0 });
  colleague('git push -q origin HEAD:maintenance/theirs');
  await git('fetch');
  await expect(git('push')).rejects.toThrow('only a branch of its own');
  for (const branch of ['feature', 'maintenance/theirs'])
    await expect(user('open_pull_request', { title: 'B', branch })).rejects.toThrow(
      'only a branch of its own',
    );
  await user('open_pull_request', { title: 'B', branch: 'maintenance/tidy' });
  expect(remote('git show maintenance/tidy:b.go')).toBe('b\n');
});
