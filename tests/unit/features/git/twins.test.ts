import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DeskhandError } from '@/base/errors';
import { draftOf } from '@/core/workspace/draft/drafts';
import { startEngine } from '../../../support/engine';
import { gitIn, nativeIn } from '../../../support/git';

const [FIRST = 1, LAST = FIRST] = (process.env.DESKHAND_SEED ?? '1-2').split('-').map(Number);
const STEPS = 50;

const FILES = [
  'a.txt',
  'b.py',
  'src/c.py',
  'src/deep/d.txt',
  'src/文 😀.txt',
  'src/文 （.txt',
  'go.bat',
  'x.log',
];
const WORDS: Record<string, string[]> = {
  FILE: FILES,
  PATH: [...FILES, '.', 'src', '*.py', 'src/deep'],
  NEW: ['moved.txt', 'src', 'src/e.py', 'a.txt'],
  BRANCH: ['main', 'topic', 'fix/one'],
  REV: ['HEAD', 'HEAD~1', 'main', 'topic', 'fix/one'],
};

/** Each is as likely as the number says. */
const COMMANDS: Record<string, number> = {
  'edit FILE': 14,
  'delete FILE': 2,
  'add PATH': 5,
  'add -A': 3,
  'add -u': 1,
  'commit -m MESSAGE': 5,
  'commit -am MESSAGE': 5,
  'commit --amend -m MESSAGE': 1,
  'commit --amend --no-edit': 1,
  'restore PATH': 1,
  'restore --staged PATH': 1,
  'restore --source REV PATH': 1,
  'checkout REV -- PATH': 1,
  'mv PATH NEW': 2,
  'rm -r PATH': 1,
  'rm --cached FILE': 1,
  'checkout -b BRANCH': 2,
  'checkout BRANCH': 3,
  'switch BRANCH': 3,
  'switch -c BRANCH REV': 1,
  'switch --detach REV': 1,
  'branch BRANCH REV': 1,
  'branch -D BRANCH': 1,
  'tag -a v1 -m MESSAGE': 1,
  stash: 2,
  'stash -u': 1,
  'stash pop': 3,
  'stash drop': 1,
  reset: 1,
  'reset REV -- PATH': 1,
  'reset --soft REV': 1,
  'reset REV': 1,
  'reset --hard REV': 1,
  'clean -fd': 1,
  'merge BRANCH': 3,
  'cherry-pick REV': 1,
  'revert --no-edit REV': 1,
  'rebase BRANCH': 1,
};

const SETUP = `git init -qb main && git config user.name T && git config user.email t@example.com && git config gc.auto 0
  echo '*.log' > .gitignore; echo '*.bat text eol=crlf' > .gitattributes; mkdir -p src/deep; ln -s a.txt link
  for name in a.txt b.py src/c.py src/deep/d.txt; do seq -f "$name %g" 12 > $name; done; chmod +x .gitignore
  git add -A && git commit -qm First && git branch topic && git gc -q`;

const STATE = `git for-each-ref; git symbolic-ref -q HEAD; git rev-parse HEAD; git stash list --format=%H; ls .git | grep -E '^(MERGE|CHERRY_PICK|REVERT)_HEAD|^rebase-'`;

const datesAt = (step: number) => ({
  GIT_AUTHOR_DATE: `${1_700_000_000 + step} +0100`,
  GIT_COMMITTER_DATE: `${1_700_000_000 + step} +0100`,
});

for (let seed = FIRST; seed <= LAST; seed++) {
  test(
    `seed ${seed}: random commands leave the refs, index and files that git leaves`,
    { timeout: 120_000 },
    async () => {
      const { user, folder, addFolder, db, chatId } = await startEngine({ mode: 'review' });
      const twin = await addFolder('twin', {});
      for (const one of [folder, twin]) nativeIn(one, SETUP, datesAt(0));
      const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: STEPS * 8 });
      const pick = <T>(all: T[]) => all[(numbers.pop() ?? 0) % all.length];
      const templates = Object.entries(COMMANDS).flatMap(([line, weight]) =>
        Array<string>(weight).fill(line),
      );
      const filesOf = (one: typeof folder) =>
        Object.entries(one.snapshot()).filter(([name]) => !name.startsWith('.git/'));
      const played: string[] = [];

      for (let step = 1; step <= STEPS; step++) {
        const waiting = /MERGE|CHERRY_PICK|REVERT/
          .exec(nativeIn(twin, STATE).stdout)?.[0]
          .toLowerCase()
          .replace('_', '-');
        const template = waiting
          ? pick(['add -A', 'add -A', `${waiting} --continue`, `${waiting} --abort`])
          : pick(templates);
        const args = template
          .split(' ')
          .map((word) => (word === 'MESSAGE' ? `Step ${step}` : pick(WORDS[word] ?? [word])));
        played.push(args.join(' '));
        if (args[0] === 'edit' || args[0] === 'delete') {
          const lines = twin.snapshot()[args[1]]?.split(/\r?\n/) ?? [args[1], ''];
          const text = lines
            .toSpliced(pick([0, 5, 11]) % lines.length, 0, `step ${step}`)
            .join(args[1] === 'go.bat' ? '\r\n' : '\n');
          for (const one of [folder, twin]) {
            if (args[0] === 'edit') one.write({ [args[1]]: text });
            else fs.rmSync(one.path(args[1]), { force: true });
          }
          continue;
        }
        const env = datesAt(step);
        const ours = await user('run_git', { args, env }).catch((error: unknown) => {
          if (error instanceof DeskhandError) return { exitCode: 128, stdout: '', stderr: error.message };
          throw error;
        });
        if (/symbolic link|cannot keep a rebase/.test(ours.stderr)) continue;
        const native = nativeIn(twin, `git ${args.map((arg) => `'${arg}'`).join(' ')}`, env);
        const files = await draftOf(db, chatId);
        if (files.length > 0) await user('apply_draft', { chat_id: chatId, files });

        const story = `${played.join('; ')}\ngit: ${native.stdout}${native.stderr}\nours: ${ours.stdout}${ours.stderr}`;
        const shown = async (...line: string[]) => (await user('run_git', { args: line })).stdout;
        expect(ours.exitCode === 0, story).toBe(native.status === 0);
        expect(nativeIn(folder, STATE).stdout, story).toBe(nativeIn(twin, STATE).stdout);
        expect(await shown('ls-files', '-s'), story).toBe(gitIn(twin)('ls-files', '-s'));
        expect(filesOf(folder), story).toEqual(filesOf(twin));
        expect(await shown('status', '--porcelain'), story).toBe(gitIn(twin)('status', '--porcelain'));
        expect(
          nativeIn(folder, 'git fsck --strict --no-dangling; find .git -name "*.lock" -o -name "tmp_obj*"'),
          story,
        ).toEqual({ stdout: '', stderr: '', status: 0 });
      }
    },
  );
}
