import { expect, test } from 'vitest';
import { startEngine } from '../../../support/engine';
import { gitFiles, makeRepository, nativeIn } from '../../../support/git';

const HISTORY = String.raw`
  git stash -qu && day=10
  commit() { day=$((day + 1)); export GIT_AUTHOR_DATE="2044-01-$day 12:00 +0530" GIT_COMMITTER_DATE="2044-01-$day 13:00 -0800"; git add -A; git commit -q "$@"; }
  seq 30 > list.txt; printf 'def add(a, b):\n    return a + b\n' > src/calc.py; mkdir -p 'app/[id]'; echo x > 'app/[id]/a b.js'; commit -m 'feat: list'
  git checkout -qb side; printf 'def mul(a, b):\n    return a * b\n' >> src/calc.py; sed -i s/^5$/side/ list.txt; commit -m 'fix: mul' -m '#12 is why' --author 'Ann <ann@example.com>'
  git checkout -q main; sed -i s/^5$/main/ list.txt; commit -m 'no fix: five'
  git branch before; git merge -q side; sed -i '/^[<=>]/d' list.txt; commit -m Merge
  mkdir docs; git mv list.txt docs/list.txt; echo 31 >> docs/list.txt; commit -m 'docs: move'
  git checkout -qb ahead HEAD~1; echo y > y.py; commit -m Ahead; git checkout -q main
  git remote add origin https://user:hunter2@git.example/a/b.git; git update-ref refs/remotes/origin/main ahead; git branch -qu origin/main
  git repack -adfq --depth=250; git stash pop -q --index; printf 'x = 1 \n' >> src/calc.py; echo z > y.js; git stash store $(git stash create)
`;

const LINES = String.raw`
git status
cd src && git status
git status --porcelain; git status -sb; git status -s -uall; git status -s -uno; git status -s --ignored
cd src && git status -s && git status --porcelain . && git status -s ../new/deep
git status -z
git diff
git diff --staged; git diff --cached --stat; git diff --cached --name-status
git diff HEAD -- '*.py'
git diff HEAD --name-only -- . ':!*.txt'
git diff HEAD~1 --stat -- docs list.txt; git diff HEAD~1 HEAD --summary; git diff HEAD~1 HEAD
git diff main...ahead --stat; git diff main..ahead --name-status; git diff ahead... --numstat
git diff -U0 src/calc.py; git diff --shortstat; git diff --diff-filter=D --name-only
git diff --quiet; echo $?; git diff --quiet -- go.txt; echo $?; git diff --check -- src; echo $?
cd src && git diff calc.py && git diff --name-only
git diff @{u} --name-only; git diff --name-status --no-renames HEAD~1 HEAD
git log
git log --oneline --all --decorate -5
git log --oneline --graph main ahead
git log -3 --format='%h|%an|%ad|%s|%b' --date=short; git log -2 --pretty=format:%as%x09%cI%d; git log -4 --pretty=%B
git log -2 --format=fuller --date=iso; git log -1 --pretty=short; git log -1 --format='%aD %ai %at %P %T'
git log --oneline -- '*.js'; git log --oneline src/calc.py; git log --oneline -- list.txt; git log --oneline -- 'app/[id]'
cd src && git log --oneline -- calc.py && git -C .. log --oneline -1 -- docs
git log --oneline --grep='^fix'; git log --oneline --grep=FIX; git log --oneline -i --grep='FIX\|Docs'; git log --oneline --author=Ann
git log --oneline -S mul; git log --oneline -G 'return a . b'; git log --oneline --diff-filter=R
git log --oneline --follow -- docs/list.txt
git log --oneline before..main; git log --oneline main...ahead; git log --oneline main ^side --no-merges; git log --oneline --merges
git log --oneline --reverse -3; git log --oneline --first-parent --skip 1; git log --oneline --since='2044-01-13 00:00' --until='2044-01-15 00:00'
git log -p -3 side; git log --stat -3; git log --oneline --name-status -4; git log --format=%s --numstat -2 side; git log --format= --name-only -4
git show; git show --stat side; git show -s --format=%s HEAD~1^2; git show v1; git show side -- src; git show -p --stat side
git show HEAD~1
git show v1~1:src/a.txt :staged.txt; git show HEAD:src; cd src && git show HEAD:./a.txt
git blame docs/list.txt; git blame -L2,+2 side -- src/calc.py; cd src && git blame -s calc.py
git grep -n return; git grep -c 'add\|mul'; git grep -il DEF -- '*.py'; cd src && git grep -w 3; git grep nowhere; echo $?
git ls-files; git ls-files '*.py'; git ls-files -s src; git ls-files -m; git ls-files -d; cd src && git ls-files
git ls-files -o --exclude-standard; git ls-files -o; git ls-files -oi --exclude-standard
git ls-tree HEAD; git ls-tree -r --name-only HEAD src; git cat-file -p HEAD; git cat-file -t v1
git rev-parse HEAD v1 'v1^{}' HEAD~1^2 'HEAD^{tree}' HEAD:src stash@{0}; git rev-parse --short HEAD; git rev-parse --abbrev-ref HEAD @{u}
git rev-parse -q --verify nowhere; echo $?; cd src && git rev-parse --show-prefix --is-inside-work-tree
git merge-base main ahead; git merge-base before side; git merge-base --is-ancestor side main; echo $?; git merge-base --is-ancestor main side; echo $?
git rev-list --count HEAD; git rev-list --left-right --count HEAD...@{u}; git rev-list side..main
git branch; git branch -a; git branch -v; git branch --show-current; git branch --list 'b*'; git branch --merged; git branch --contains side
git tag; git tag -l 'v*'; git symbolic-ref --short HEAD; git shortlog -sn HEAD
git stash list; git stash show --numstat; git reflog -2
git check-ignore build src/debug.log src/a.txt build/x; git config user.name; git config nothing.here; echo $?; git remote
git --no-pager -c color.ui=never log --oneline -1
`;

test('reading agrees with real git, and writes nothing', { timeout: 120_000 }, async () => {
  const { user, folder } = await startEngine();
  makeRepository(folder);
  nativeIn(folder, HISTORY);
  const sh = async (command: string) => (await user('run_command', { command })).output;
  const before = gitFiles(folder);
  for (const line of LINES.trim().split('\n')) {
    const { stdout, stderr } = nativeIn(folder, line);
    expect(stderr, line).toBe('');
    expect.soft(await sh(line), line).toBe(stdout);
  }
  for (const [line, cause] of [
    ['git show nowhere', 'unknown revision'],
    ['git show ../config', 'outside repository'],
    ['git diff -w', '-w is not supported'],
    ['git log --format=%GK', '%G is not supported'],
    ['git log --since=whenever', 'invalid date'],
    ["git log -E --grep='(a+)+$'", 'repeats a repetition'],
    ['git grep x HEAD', 'not supported'],
    ['git bisect start', 'not available'],
    ['git config user.name X', 'may not write .git/config'],
  ])
    expect.soft(await sh(`${line}; echo $?`), line).toMatch(new RegExp(`${cause}.*\n128\n$`));
  expect(await sh('git remote -v; git config -l')).toMatch(/^origin\thttps:\/\/git.example(?![^]*hunter2)/);
  expect(gitFiles(folder)).toEqual(before);
});
