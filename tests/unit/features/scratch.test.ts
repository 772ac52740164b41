import { existsSync, utimesSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { draftOf } from '@/core/workspace/draft/drafts';
import { SCRATCH_LIMITS } from '@/features/commands/engine/scratch';
import { erase, erasing } from '@/store/erase';
import { startEngine } from '../../support/engine';
import type { Files } from '../../support/folder';
import { localSandbox } from '../../support/local-sandbox';

async function shell(files: Files = {}, mode: 'auto' | 'review' | 'read-only' = 'review') {
  const engine = await startEngine({ files, mode });
  const run = (command: string, timeout?: number) => engine.tool('run_command', { command, timeout });
  const drafted = async () =>
    (await draftOf(engine.db, engine.chatId)).map(({ path }) => path.replace('/project/', ''));
  return { ...engine, run, drafted };
}

const put = (...paths: string[]) =>
  paths.map((path) => `mkdir -p $(dirname ${path}); echo made > ${path}`).join('\n');

const CACHES = [
  '/tmp/a/b',
  'pkg/__pycache__/a.cpython-313.pyc',
  '.pytest_cache/v/cache/nodeids',
  '.mypy_cache/3.13/a.json',
  '.ruff_cache/x',
  '.hypothesis/examples/1',
  '.coverage',
  '.coverage.host.123.XyZ',
  'node_modules/.cache/prettier/x',
  'node_modules/.vite/vitest/results.json',
  '.nyc_output/1.json',
  'coverage/lcov.info',
  'coverage/src/a.ts.html',
  'htmlcov/index.html',
  '.eslintcache',
  'tsconfig.tsbuildinfo',
  'pkg.egg-info/PKG-INFO',
];

test.each(['review', 'read-only'] as const)(
  'in %s mode, caches and /tmp are no change, and another tab finds them',
  async (mode) => {
    const { run, drafted, runtime, folder } = await shell({ 'pkg/a.py': '' }, mode);
    expect(await run(`${put(...CACHES)}; exit 1`)).toMatch(
      /^\[Exit code 1\]\n\[Only commands see these.*coverage/,
    );
    runtime.sandbox = localSandbox();
    expect(await run(`cat ${CACHES.join(' ')}`)).toBe(CACHES.map(() => 'made').join('\n'));
    expect(await run('ls -A pkg; rg -l made pkg')).toBe(
      '__pycache__\na.py\npkg/__pycache__/a.cpython-313.pyc',
    );
    expect(await run('rg -l made pkg')).toBe('pkg/__pycache__/a.cpython-313.pyc');
    expect([await drafted(), folder.snapshot()]).toEqual([[], { 'pkg/a.py': '' }]);
  },
);

test('what merely has the name of a cache is a change', async () => {
  const { run, drafted } = await shell({ 'tests/old.egg-info/PKG-INFO': 'x', 'notes.txt': 'mine' });
  const sources = [
    '.coveragerc',
    'coverage/core.py',
    'src/coverage/index.html',
    'tests/old.egg-info/PKG-INFO',
  ];
  await run(`${put(...sources)}; mkdir -p lib/coverage .pytest_cache; mv notes.txt .pytest_cache/`);
  expect((await drafted()).sort()).toEqual(
    [...sources, 'lib/coverage', 'notes.txt', '.pytest_cache/notes.txt'].sort(),
  );
});

test('a directory with a cache on the disk can be moved and deleted', async () => {
  const files = {
    'a/m.py': 'm',
    'a/__pycache__/m.pyc': 'c',
    'b/__pycache__/m.pyc': 'c',
    'b/__pycache__/n.pyc': 'c',
  };
  const { run, folder } = await shell(files, 'auto');
  await run(`rm b/__pycache__/n.pyc; ${put('a/__pycache__/new.pyc', 'b/__pycache__/m.pyc')}`);
  await run('mv a c && rm -r b');
  expect(folder.snapshot()).toEqual({ 'c/m.py': 'm', 'c/__pycache__/m.pyc': 'c' });
  expect(['a', 'b'].filter((name) => existsSync(`${folder.root}/${name}`))).toEqual([]);
  expect(await run('find . -type f | sort')).toBe('./c/__pycache__/m.pyc\n./c/__pycache__/new.pyc\n./c/m.py');
});

test('deleting a cache reaches the disk when asked for, and is otherwise said not to', async () => {
  const files = {
    '.gitignore': 'coverage',
    'coverage/lcov.info': 'old',
    'coverage/a.html': 'old',
    '.eslintcache': 'old',
    'lint.sh': 'rm .eslintcache',
  };
  const { run, folder } = await shell(files, 'auto');
  expect(await run('sh lint.sh')).toContain('Still on the disk: .eslintcache');
  expect(await run(`rm -r coverage; ${put('coverage/lcov.info')}`)).toContain('Still on the disk: coverage');
  expect([await run('ls coverage; cat coverage/*'), folder.snapshot()]).toEqual(['lcov.info\nmade', files]);
  await run('rm -rf coverage .eslintcache');
  expect(Object.keys(folder.snapshot())).toEqual(['.gitignore', 'lint.sh']);
});

test('a cache that the user has written since wins over the scratch', async () => {
  const { run, folder } = await shell();
  await run(put('.coverage'));
  folder.write({ '.coverage': 'native' });
  utimesSync(`${folder.root}/.coverage`, new Date(), new Date(Date.now() + 5000));
  expect(await run('cat .coverage')).toBe('native');
});

test('dates and appends last, and a command that times out leaves the scratch as it was', async () => {
  const { run } = await shell();
  const node = (code: string) => run(`node -e 'const fs = require("fs"); ${code}'`);
  await node(
    'for (const line of "abc") fs.appendFileSync("/tmp/log", line); fs.utimesSync("/tmp/log", 5, 5)',
  );
  expect(await run('echo lost >> /tmp/log; sleep 30', 0.3)).toContain('It was ended');
  expect(await node('console.log(fs.statSync("/tmp/log").mtimeMs)')).toBe('5000');
  expect(await run('echo d >> /tmp/log; cat /tmp/log')).toBe('abcd');
});

test('thousands of cache files, and files that come and go, do not count against a change', async () => {
  const { run, drafted } = await shell();
  const script =
    'mkdir __pycache__; for n in 1 2; do touch $n-{1..1100}; rm $n-*; done; cd __pycache__; touch $(seq 2100) ../a';
  expect(await run(script)).toMatch(/^\[Changed 1 file: a /);
  expect(await drafted()).toEqual(['a']);
});

test('the oldest goes first when the scratch is full, and all of it goes with the chat', async () => {
  const { bytes } = SCRATCH_LIMITS;
  onTestFinished(() => void (SCRATCH_LIMITS.bytes = bytes));
  SCRATCH_LIMITS.bytes = 16;
  const { run, db, runtime, chatId } = await shell();
  await run(put('/tmp/old/a', '/tmp/old/b'));
  await run(put('/tmp/middle'));
  expect(await run(put('/tmp/new'))).toBe('[The scratch was full, so these are gone: /tmp/old]');
  expect([await run('ls /tmp'), await db.scratchFiles.count()]).toEqual(['middle\nnew', 2]);
  await erasing(runtime, () => erase(runtime, { chats: [chatId] }));
  expect([await db.scratch.count(), await db.scratchFiles.count()]).toEqual([0, 0]);
});
