import { expect, onTestFinished, test } from 'vitest';
import { openCalls } from '@/core/chat/transcript';
import { addressOf } from '@/features/git/engine/remote/remote';
import { startEngine } from '../../../support/engine';
import { GIT_TOKEN, startGitServer } from '../../../support/git-server';
import { call, say } from '../../../support/model-server';

async function start() {
  const engine = await startEngine({
    mode: 'auto',
    files: { 'a.txt': '1\n', 'big.bin': crypto.getRandomValues(new Uint8Array(50_000)) },
  });
  const server = await startGitServer(engine.folder);
  onTestFinished(server.close);
  await engine.user('save_git_host', { url: server.origin, kind: 'git', token: GIT_TOKEN });
  const git = async (line: string) => engine.user('run_git', { args: line.split(' ') });
  return { ...engine, ...server, git };
}

test('a push asks whatever the policy, shows its commits and destination, and sends only what is new', async () => {
  const { model, send, decide, db, chatId, control, origin, local, remote } = await start();
  await db.settings.put({ key: 'policies', value: { git_push: 'allow' }, updatedAt: 0 });
  local('echo k > .env; git add .env; git commit -qm Oops');
  model.will(
    call('run_command', {
      command:
        'git switch -qc topic && echo 2 >> a.txt && git commit -qam Two && git push -u origin topic; env',
    }),
    say('Done.'),
  );
  await send();
  const [{ state }] = await openCalls(db, chatId);
  expect(state.asks.later.at(-1).input.push).toEqual({
    url: `${origin}/ann/project.git`,
    ref: 'refs/heads/topic',
    commits: ['Two', expect.stringMatching(/^\w{7} Oops$/)],
    count: 2,
    secrets: ['.env'],
  });
  expect(control.requests).toEqual([]);
  await decide('approve');
  expect(model.results()[0]).toContain('* [new branch]      topic -> topic');
  expect([remote('git rev-parse topic; git fsck --strict'), local('git rev-parse origin/topic')]).toEqual(
    Array(2).fill(local('git rev-parse HEAD')),
  );
  expect(control.requests.at(-1)?.size).toBeLessThan(2000);
  expect(JSON.stringify([model.requests, await db.audit.toArray(), await db.calls.toArray()])).not.toContain(
    GIT_TOKEN,
  );
});

test('fetch brings branches and tags, prunes, and pull merges, each after asking', async () => {
  const { model, send, decide, git, local, colleague, control, folder } = await start();
  colleague(
    'echo 2 >> a.txt; git commit -qam Two; git tag -am One v1; git push -q --tags origin main main:fix/one',
  );
  model.will(call('run_command', { command: 'git pull && cat a.txt' }), say('Done.'));
  await send();
  expect(control.requests).toEqual([]);
  expect([await decide('approve'), folder.read('a.txt')]).toEqual([{ status: 'waiting' }, '1\n']);
  await decide('approve');
  expect(model.results()[0]).toMatch(/Fast-forward[^]*\n1\n2$/);
  expect((await git('fetch')).stderr).toMatch(/new branch.*fix\/one -> origin\/fix\/one\n.*new tag.*v1/);
  colleague('git push -q origin :fix/one');
  expect((await git('fetch --prune')).stderr).toContain('[deleted]');
  expect(local('git fsck --strict; git status -sb; git describe; git branch -r')).toBe(
    '## main...origin/main\nv1\n  origin/main\n',
  );
});

test('a shallow clone fetches and pushes', async () => {
  const { git, local, colleague, remote, bare, origin } = await start();
  colleague('git commit -q --allow-empty -m Two; git push -q');
  local(
    `rm -rf .git; git clone -q --depth 1 file://${bare.root} ../shallow; mv ../shallow/.git .; git remote set-url origin ${origin}/ann/project.git`,
  );
  local('git config user.name T; git config user.email t@example.com');
  colleague('git commit -q --allow-empty -m Three; git push -q');
  for (const line of ['pull', 'commit --allow-empty -m Four', 'push']) await git(line);
  expect([remote('git log --format=%s'), local('git fsck --strict; git log --format=%s')]).toEqual([
    'Four\nThree\nTwo\nFirst\n',
    'Four\nThree\nTwo\n',
  ]);
});

test('a refusal names its cause, and changes nothing', async () => {
  const { git, user, local, colleague, remote, origin, close, control } = await start();
  local('git commit -q --allow-empty -m Mine');
  colleague('git commit -q --allow-empty -m Theirs; git push -q');
  const before = remote('git for-each-ref');
  await expect(git('push')).rejects.toMatchObject({ code: 'git_moved' });
  await expect(git('pull')).rejects.toThrow(/fast-forward/);
  await expect(git('push')).rejects.toMatchObject({ code: 'git_moved' });
  for (const line of ['push -f', 'push --force-with-lease', 'push origin +main'])
    await expect(git(line)).rejects.toThrow('never forced');
  await expect(git('push origin :main')).rejects.toThrow('deletes nothing');
  await expect(git(`push ${origin}/other.git main`)).rejects.toThrow('no remote of this repository');
  remote('printf "#!/bin/sh\\necho Protected; exit 1" > hooks/pre-receive; chmod +x hooks/pre-receive');
  await expect(git('push origin main:other')).rejects.toThrow(/refused other: Protected/);
  await user('save_git_host', { url: origin, kind: 'git', token: 'another-token-0123456789' });
  await expect(git('push origin main:other')).rejects.toMatchObject({ code: 'git_token' });

  await user('remove_git_host', { url: origin });
  await user('save_git_host', { url: 'https://git.example', kind: 'git', token: GIT_TOKEN });
  await expect(git('push origin main:other')).rejects.toMatchObject({ code: 'git_no_token' });
  expect([control.requests.at(-1)?.authorization, remote('git for-each-ref')]).toEqual([undefined, before]);
  close();
  await expect(git('fetch')).rejects.toMatchObject({ code: 'git_unreachable' });
});

test('an SSH address stands for the same repository over HTTP', async () => {
  const { db, user } = await startEngine();
  await user('save_git_host', { url: 'http://forge.example:3000', kind: 'gitea', token: GIT_TOKEN });
  const written = [
    'git@github.com:ann/a.git',
    'ssh://git@forge.example:2222/ann/a.git',
    '/srv/a.git',
    'C:/a.git',
    'file:///a.git',
  ];
  expect(await Promise.all(written.map((one) => addressOf(db, one)))).toMatchObject([
    { url: 'https://github.com/ann/a.git', kind: 'github' },
    { url: 'http://forge.example:3000/ann/a.git', kind: 'gitea' },
    null,
    null,
    null,
  ]);
});
