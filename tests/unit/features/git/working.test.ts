import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import type { Mode } from '@/core/chat/records';
import { openCalls } from '@/core/chat/transcript';
import { recoverLocks } from '@/features/git/engine/settle/publish';
import { Objects } from '@/features/git/engine/store/objects';
import { startEngine } from '../../../support/engine';
import { gitFiles, gitIn, nativeIn } from '../../../support/git';
import { call, say } from '../../../support/model-server';

const INIT = 'git init -qb main; git config user.name T; git config user.email t@example.com';

/** `setup` runs between `git init` and the first commit, and `then` after it. */
async function start(setup = '', then = '', mode: Mode = 'auto') {
  const engine = await startEngine({ mode, files: { 'a.txt': '1\n2\n3\n', 'b.txt': 'b\n' } });
  const native = (command: string, env = {}) => nativeIn(engine.folder, command, env).stdout;
  native(`${INIT}\n${setup}\ngit add -A; git commit -qm First\n${then}`);
  const sh = (command: string) => engine.tool('run_command', { command });
  async function asked(command: string) {
    engine.model.will(call('run_command', { command }), say('Done.'));
    await engine.send();
    const [{ state }] = await openCalls(engine.db, engine.chatId);
    return [state.asks, ...(state.asks.later ?? [])];
  }
  return { ...engine, native, sh, asked, git: gitIn(engine.folder) };
}

test("a chat remembers what it staged, and leaves the user's index alone", async () => {
  const { sh, git, folder, native } = await start('', 'echo theirs > b.txt; git add b.txt');
  const before = gitFiles(folder);
  await sh('echo 4 >> a.txt; git add a.txt; echo 5 >> a.txt');
  expect(await sh('git status -s')).toBe('MM a.txt\nM  b.txt');
  expect(gitFiles(folder)).toEqual(before);
  await sh('git commit -m Mine');
  expect([git('show', 'HEAD:a.txt'), git('status', '-s')]).toEqual(['1\n2\n3\n4\n', ' M a.txt\nM  b.txt\n']);
  expect(await sh('git commit -m Theirs')).toContain('only the user has staged b.txt');

  await sh('git add a.txt');
  native('echo 6 >> a.txt; git add a.txt');
  expect(await sh('git show :a.txt | tail -1'), "the user's later add wins").toBe('6');
  await sh('git stash -q && git stash pop -q');
  expect(git('status', '-s')).toBe('M  a.txt\nM  b.txt\n');
});

test('one card asks about all steps of a command, and nothing is written before it or after a rejection', async () => {
  const { asked, decide, git, folder, model } = await start();
  const before = folder.snapshot();
  const command =
    'git switch -c topic && echo 4 >> a.txt && git mv b.txt c.txt && git commit -qam Both && git log --format=%s';
  expect(await asked(command)).toMatchObject([
    {
      input: {
        moves: [
          { ref: 'refs/heads/topic', from: null },
          { ref: 'HEAD', from: 'main', to: 'topic' },
        ],
      },
    },
    { input: { commit: { message: 'Both' }, appliesCommitted: true }, changes: { length: 3 } },
  ]);
  await decide('reject');
  expect(folder.snapshot()).toEqual(before);
  await asked(command);
  expect(await decide('approve')).toEqual({ status: 'idle' });
  expect(model.results().at(-1)).toBe("Switched to a new branch 'topic'\nBoth\nFirst");
  expect([git('status', '-sb'), folder.read('a.txt'), folder.read('c.txt')]).toEqual([
    '## topic\n',
    '1\n2\n3\n4\n',
    'b\n',
  ]);
});

test('a switch shows its files, writes them through the journal, and the rest of the command sees them', async () => {
  const { asked, decide, db, git, model } = await start(
    '',
    'git switch -qc topic; echo t > a.txt; git commit -qam T; git switch -q main',
  );
  expect(await asked('cat a.txt; git switch -q topic; cat a.txt')).toMatchObject([
    { input: { writes: [{ path: '/project/a.txt' }] } },
  ]);
  await decide('approve');
  expect([model.results().at(-1), git('status', '-sb')]).toEqual(['1\n2\n3\nt', '## topic\n']);
  expect(await db.changeSets.toArray()).toMatchObject([
    { state: 'applied', files: [{ path: '/project/a.txt' }] },
  ]);
});

test('restore, mv and rm go into the draft, and a switch never takes a draft to the disk', async () => {
  const { sh, folder } = await start(
    '',
    'git switch -qc topic; echo t > a.txt; git commit -qam T; git switch -q main',
    'review',
  );
  const before = folder.snapshot();
  expect(await sh('echo x > a.txt; git restore a.txt; cat a.txt; git mv b.txt c.txt; git status -s')).toMatch(
    /^1\n2\n3\nR {2}b.txt -> c.txt\n/,
  );
  await sh('echo drafted > a.txt');
  expect(await sh('git stash')).toContain('not on the disk yet');
  expect(await sh('git reset -q; git rm -q --cached a.txt; cat a.txt')).toBe('drafted');
  expect(folder.snapshot()).toEqual(before);
});

test('a step that was not approved ends a command that has written to git', async () => {
  const { sh, git } = await start();
  expect(await sh('g=git; git branch one; $g branch two')).toMatch(/has not approved[^]*that stays/);
  expect(git('branch', '--format=%(refname:short)')).toBe('main\none\n');
});

test('a checkout under a global autocrlf stays clean over two commits, with LF in its blobs', async () => {
  const windows = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'core.autocrlf', GIT_CONFIG_VALUE_0: 'true' };
  const { sh, git, folder, native } = await start('rm b.txt');
  native('rm a.txt; git checkout a.txt', windows);
  for (const line of ['4', '5']) {
    expect(await sh(String.raw`printf '${line}\r\n' >> a.txt; git diff --numstat`)).toMatch(/^1\t0\ta.txt/);
    await sh(String.raw`printf 'n\r\n' > new${line}.txt; git add -A; git commit -m More`);
    expect([await sh('git status -s'), native('git status -s', windows)]).toEqual(['(no output)', '']);
  }
  expect(git('show', 'HEAD:a.txt', 'HEAD:new5.txt')).toBe('1\n2\n3\n4\n5\nn\n');
  await sh('git checkout HEAD~2 -- a.txt');
  expect(folder.read('a.txt')).toBe('1\r\n2\r\n3\r\n');
});

test('a renamed executable stays one, however it was renamed', async () => {
  const { sh, git } = await start('for n in x y z; do seq -f "$n %g" 20 > $n.txt; done; chmod +x [xyz].txt');
  await sh('git mv x.txt x2.txt; mv y.txt y2.txt; mv z.txt z2.txt');
  await sh('echo more >> z2.txt; git add -A; git commit -m Moved');
  expect(git('ls-tree', 'HEAD', 'x2.txt', 'y2.txt', 'z2.txt').match(/^\d+/gm)).toEqual([
    '100755',
    '100755',
    '100755',
  ]);
  expect(git('status', '-s')).toBe('');
});

test('core.ignorecase holds for ignore rules and for tracked names', async () => {
  const { sh } = await start(
    'echo build/ > .gitignore',
    'git config core.ignorecase true; mkdir Build; touch Build/x new; mv a.txt A.txt',
  );
  expect(await sh('git status -s')).toBe('?? new');
});

test('a file that goes through a filter is listed, and never committed, also behind a macro', async () => {
  const pointer = String.raw`printf 'version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize 2\n' $(echo p | sha256sum | cut -c-64)`;
  const { sh, git } = await start(
    String.raw`printf '[attr]lfs filter=lfs -text\n*.png lfs\n' > .gitattributes; ${pointer} | tee same.png > changed.png`,
    'echo p > same.png; echo q > changed.png; echo r > new.png',
  );
  expect(await sh('git status -s')).toBe(' M changed.png\n?? new.png');
  for (const command of [
    'git add new.png',
    'git commit -am x',
    'git commit -m x new.png',
    'git stash',
    'git restore changed.png',
  ])
    expect(await sh(command), command).toContain('goes through a git filter (filter=lfs)');
  expect(git('rev-list', '--all', '--count')).toBe('1\n');
});

test('the files of a nested repository are never added, stashed or cleaned', async () => {
  const { sh, git, folder } = await start(
    '',
    'mkdir -p lib/inner; echo n > lib/n.txt; cd lib/inner; git init -q; echo x > x.txt',
  );
  expect(await sh('git add -A; git commit -qm All; git status -s')).toMatch(
    /lib\/inner\/ is a repository[^]*\?\? lib\/inner\/$/,
  );
  await sh('git clean -fd; git stash -u');
  expect([git('ls-files'), folder.read('lib/inner/x.txt')]).toEqual(['a.txt\nb.txt\nlib/n.txt\n', 'x\n']);
});

test('after commit --branch of applied files, the user is on that branch, and clean', async () => {
  const { sh, git } = await start();
  await sh('echo 4 >> a.txt');
  await sh('git commit -am Four --branch x');
  expect([git('status', '-sb'), git('log', '--format=%s', 'main..x')]).toEqual(['## x\n', 'Four\n']);
});

test('a merge keeps a byte order mark, and refuses a file that is not UTF-8', async () => {
  const sides =
    'git switch -qc topic; sed -i 2s/^/t/ *.txt; git commit -qam T; git switch -q main; sed -i 9s/^/m/ *.txt; git commit -qam M';
  const marked = await start(String.raw`(printf '\xef\xbb\xbf'; seq 9) > a.txt`, sides);
  await marked.sh('git merge topic');
  expect(fs.readFileSync(marked.folder.path('a.txt'), 'utf8')).toBe('\uFEFF1\nt2\n3\n4\n5\n6\n7\n8\nm9\n');
  const latin = await start(String.raw`(printf '\xe9'; seq 9) > a.txt`, sides);
  expect(await latin.sh('git merge topic')).toContain('a.txt is not UTF-8');
});

test('a commit says so when it leaves out a secret file that was staged', async () => {
  const { sh } = await start('echo k > .env');
  expect(await sh('git rm -q --cached .env; git commit -m Untrack')).toContain(
    '.env is hidden as a possible secret, and was left out',
  );
});

test('a tool that is turned off is so in the shell too', async () => {
  const { sh, db, git } = await start('', 'echo 4 >> a.txt');
  const policies = { git_commit: 'deny', git_log: 'deny', git_create_branch: 'deny' };
  await db.settings.put({ key: 'policies', value: policies, updatedAt: 0 });
  expect((await sh('git log; git commit -am x; git switch -c x')).match(/has turned \w+ off/g)).toHaveLength(
    3,
  );
  expect(git('log', '--all', '--format=%s%d')).toBe('First (HEAD -> main)\n');
});

test('a stash, a switch and a blame read nothing that they do not need', async () => {
  const { user, native } = await start(
    'mkdir other; echo big > other/c.txt; ln -s ../a.txt other/link',
    'git branch topic; echo 4 >> a.txt; git commit -qam Four; echo 5 >> a.txt',
  );
  const read = vi.spyOn(Objects.prototype, 'read');
  const readBy = async (...lines: string[]) => {
    read.mockClear();
    for (const line of lines)
      expect(await user('run_git', { args: line.split(' ') })).toMatchObject({ exitCode: 0 });
    return read.mock.calls.flat();
  };
  const [blob, tree] = native(
    'git config core.autocrlf false; git rev-parse HEAD:other/c.txt HEAD:other',
  ).split('\n');
  expect((await readBy('blame HEAD -- a.txt')).filter((oid) => oid === tree)).toHaveLength(1);
  expect(await readBy('stash', 'switch topic')).not.toContain(blob);
  read.mockRestore();
});

test('no command brings a secret file to light, or changes it', async () => {
  const { sh, folder, git } = await start(
    'mkdir .ssh; echo hunter2 > .ssh/k; echo hunter2 > .env',
    'git switch -qc topic; echo hunter2 b > .env; git commit -qam T; git switch -q main; echo hunter2 c > .env; git stash -q; echo hunter2 d > .env',
  );
  const [blob, tree] = git('rev-parse', 'HEAD:.env', 'HEAD:.ssh').split('\n');
  const commands = `git diff main topic; git stash show -p; git blame .env; git grep hunter; git log -S hunter --all -p; git cat-file -p ${blob}
    git show ${tree}:k; git show :.env; git checkout ${tree} -- k; git restore -s HEAD:.ssh k; git mv .env out; git mv .ssh out; git mv .git/config out
    git restore .; git reset -q --hard; git add .env; git rm .env; git switch topic; git stash pop; git clean -fd; cat k out out/k`;
  expect(await sh(commands)).not.toContain('hunter2');
  expect([folder.read('.env'), git('status', '-sb')]).toEqual(['hunter2 d\n', '## main\n M .env\n']);
});

test(
  'a crash at any write leaves a sound repository, and no lock once Deskhand runs again',
  { timeout: 120_000 },
  async () => {
    const { user, folder, control, runtime, native } = await start(
      '',
      'git pack-refs --all; mkdir d; echo n > d/n.txt; cp -r .git ../saved',
    );
    const request = { message: 'Crash', paths: ['d'], new_branch: 'fix/one' };
    for (let lives = 0, isDone = false; !isDone; lives++) {
      native('rm -rf .git; cp -r ../saved .git');
      let left = lives;
      control.beforeWrite = () => {
        if (left-- <= 0) throw new Error('Crashed');
      };
      isDone = await user('git_commit', request).then(Boolean, () => false);
      control.beforeWrite = () => {};
      expect(
        nativeIn(folder, 'git fsck --strict --no-dangling && git status -s >/dev/null'),
        `write ${lives}`,
      ).toEqual({ stdout: '', stderr: '', status: 0 });
      await recoverLocks(runtime);
      expect(native('find .git -name "*.lock" -o -name "tmp_obj*"'), `write ${lives}`).toBe('');
    }
    expect(native('git status -sb')).toBe('## fix/one\n');
  },
);
