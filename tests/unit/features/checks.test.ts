import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import { draftOf } from '@/core/workspace/draft/drafts';
import { checks } from '@/features/checks/engine/register';
import { SAMPLE_FILES } from '@/features/folders/engine/sample-project';
import { startEngine } from '../../support/engine';
import type { Files } from '../../support/folder';

const FIX = { path: 'src/basket.js', old_text: 'goods - discount +', new_text: 'goods +' };
const scripts = (all: object, more = {}) => JSON.stringify({ scripts: all, ...more });

async function start(files: Files) {
  const engine = await startEngine({ files, mode: 'review' });
  const { user, tool, db } = engine;
  const read = async () => user('read_checks', {});
  const state = async () => (await read()).state;
  /** The agent runs a command. Returns the outcome on its card. */
  async function run(command: string) {
    await tool('run_command', { command });
    return (await db.calls.orderBy('id').last())?.state.result.card.outcome;
  }
  const save = (...commands: string[]) => user('set_checks', { id: 'project', commands });
  return { ...engine, read, state, run, save };
}

test("the agent's run counts for exactly the files that it saw", async () => {
  const { run, read, state, tool, user, db, chatId, folder } = await start(SAMPLE_FILES);
  expect(await read()).toMatchObject({ commands: ['npm test'], state: 'never' });
  expect(await run('npm test')).toMatchObject({
    passed: 1,
    failed: 1,
    problems: [{ name: 'takes a discount off the goods', path: '/project/test/basket.test.js', line: 12 }],
  });
  expect(await state()).toBe('failed');
  await tool('patch_file', FIX);
  expect((await read()).checks).toMatchObject([{ state: 'outdated', changed: 'src/basket.js' }]);
  expect(await run('cd /project && node --test 2>&1 | tail -n 20')).toMatchObject({ passed: 2, exitCode: 0 });
  expect(await state()).toBe('passed');

  await user('apply_draft', { chat_id: chatId, files: await draftOf(db, chatId) });
  expect(await state()).toBe('passed');
  folder.write({ 'test/new.test.js': '' });
  expect((await read()).checks).toMatchObject([{ state: 'outdated', changed: 'test/' }]);
  await user('run_checks', {});
  expect(await state()).toBe('passed');
  folder.write({ 'test/new.test.js': 'throw 1' });
  expect((await read()).checks).toMatchObject([{ state: 'outdated', changed: 'test/new.test.js' }]);
});

const PASSES = 'echo "# pass 3"';

test('a pipe hides no failure, and the whole output is read', async () => {
  const { run, state, model } = await start({
    'package.json': scripts({ test: `${PASSES} && sh rest.sh`, long: 'seq 9000; echo "# fail 2"; seq 9000' }),
    'rest.sh': 'exit 3',
  });
  expect(await run('npm test | tail -5')).toMatchObject({ passed: 3, exitCode: 3 });
  expect([await state(), model.results().at(-1)]).toEqual([
    'failed',
    expect.stringContaining('3 before the pipe'),
  ]);
  expect(await run('npm run long')).toMatchObject({ failed: 2, exitCode: 0 });
  expect(model.results().at(-1)).not.toContain('\n# fail 2');
});

test('only a whole check, run as it is, counts', async () => {
  const { run, state, db } = await start({
    'package.json': scripts({ test: 'sh t.sh', lint: 'true' }),
    't.sh': PASSES,
    'log.txt': '# pass 3',
    'sub/package.json': scripts({ test: 'true' }),
  });
  const others = [
    'npm test -- one',
    'npm test || true',
    'npm test; true',
    'false || npm test | cat',
    'true || npm test',
    'ONLY=a npm test',
    'cd sub && npm test',
    'echo npm test',
    'npm test # && false',
    'cp t.sh /tmp/t.sh && npm test',
  ];
  for (const command of others) {
    await run(command);
    expect([command, await db.checkRuns.count()]).toEqual([command, 0]);
  }
  expect(await run('cat log.txt')).toBeUndefined();
  await run('CI=1 pnpm run test > /tmp/out 2>&1');
  expect([await state(), await db.checkRuns.count()]).toEqual(['never', 1]);
  await run('npm t --silent && yarn lint');
  expect(await state()).toBe('passed');
});

test('a check that changes a source is outdated by that, and from the button it changes nothing', async () => {
  const { run, read, state, save, user, db, folder } = await start({ '.gitignore': 'dist', 'a.txt': 'a' });
  const before = folder.snapshot();
  const commands = ['mkdir -p dist && echo built > dist/a', 'echo more >> a.txt', 'git commit -am x'];
  await save(...commands);
  expect(await user('run_checks', {})).toMatchObject({ state: 'failed' });
  expect((await read()).checks.map(({ run: one }) => [one?.discarded, one?.output])).toEqual([
    [0, ''],
    [1, ''],
    [0, expect.stringContaining('A check cannot write to git')],
  ]);
  expect([await db.drafts.count(), folder.snapshot()]).toEqual([0, before]);

  await save(commands[0]);
  await run(commands[0]);
  expect(await state()).toBe('passed');
  await save(commands[1]);
  await run(commands[1]);
  expect(await state()).toBe('outdated');
  expect(await user('list_ignored_changes', { chat_id: (await db.drafts.toArray())[0].chatId })).toContain(
    '/project/dist/a',
  );
});

test('Stop ends the checks with no result, and a closed tab leaves none running', async () => {
  const { save, state, user, db, chatId, runtime } = await start({});
  await save('sleep 60', 'true');
  const running = user('run_checks', {});
  await vi.waitFor(
    async () => expect((await db.runningChecks.get(chatId))?.command).toBe('sleep 60'),
    10_000,
  );
  await user('stop_checks', { chat_id: chatId });
  await running;
  expect([await state(), await db.checkRuns.count(), await db.runningChecks.count()]).toEqual([
    'never',
    0,
    0,
  ]);

  await db.runningChecks.put({ chatId, command: 'true', callId: '', isStopped: false });
  const watch = checks.hooks[0].watch(runtime, () => {});
  await vi.waitFor(async () => expect(await db.runningChecks.count()).toBe(0), 10_000);
  watch.unsubscribe();
});

test.each<[Files, string[], string[]?]>([
  [{ 'package.json': scripts({ test: 'echo "Error: no test specified" && exit 1' }) }, []],
  [{ 'package.json': '{ broken' }, []],
  [
    {
      'package.json': `\uFEFF${scripts({ test: 'pnpm lint && vitest', lint: 'eslint', typecheck: 'tsc' })}`,
      'pnpm-lock.yaml': '',
    },
    ['pnpm test', 'pnpm run typecheck'],
  ],
  [
    { 'package.json': scripts({ test: 'jest', lint: 'eslint --fix' }, { packageManager: 'yarn@4.1.0' }) },
    ['yarn test'],
  ],
  [
    { 'package.json': scripts({ test: 'playwright test', 'test:unit': 'mocha' }) },
    ['npm run test:unit'],
    ['playwright'],
  ],
  [{ 'pyproject.toml': '[tool.pytest.ini_options]', Makefile: 'test:\n\tpytest' }, ['pytest']],
  [{ 'tests/test_a.py': 'class A(unittest.TestCase): pass' }, ['python -m unittest discover -s tests']],
  [{ Makefile: 'check: all\n\tsh t.sh' }, ['make check']],
  [{ 'go.mod': '', Makefile: 'test:\n\tgo test' }, [], ['Go']],
  [{ 'api/pom.xml': '', 'web/package.json': scripts({ test: 'jest' }) }, ['cd web && npm test'], ['Java']],
])('%j proposes %j', async (files, commands, unrunnable = []) => {
  expect(await (await start(files)).read()).toMatchObject({ commands, unrunnable, isSaved: false });
});

test('a draft cannot drop a check, and one in a language that cannot run says so', async () => {
  const { tool, read } = await start({ 'package.json': scripts({ test: 'false' }) });
  await tool('write_file', { path: 'package.json', content: '{}' });
  await tool('write_file', { path: 'core/lib.rs', content: '' });
  expect(await tool('use_tool', { name: 'run_checks', input: {} })).toMatch(
    /^npm test: failed.*Missing script.*cannot run it: Rust/s,
  );
  expect(await read()).toMatchObject({ state: 'failed', unrunnable: ['Rust'] });
});

test("a project's checks hold in every chat on its folder, until they are reset", async () => {
  const { user, read, db, tool, model } = await start({ 'package.json': scripts({ test: 'true' }) });
  await user('create_project', { name: 'Shop' });
  const [{ id }] = await db.projects.toArray();
  await db.projects.update(id, { folderId: 'project' });
  await user('set_checks', { id, commands: ['make all'] });
  expect(await read()).toMatchObject({ id, commands: ['make all'], isSaved: true });
  await tool('list_directory', {});
  expect(JSON.stringify(model.requests.at(-1))).toContain('- make all');
  await user('set_checks', { id, commands: null });
  expect(await user('read_project_checks', { id })).toMatchObject({ commands: ['npm test'], isSaved: false });
});

test('an install with pip outdates a check that used the virtual environment', async () => {
  const site = '.venv/lib/python3.12/site-packages';
  const { run, state, save, folder } = await start({
    '.gitignore': '.venv',
    '.venv/pyvenv.cfg': '',
    [`${site}/pear-1.0.dist-info/METADATA`]: '',
  });
  await save('pip list');
  await run('pip list');
  folder.write({ [`${site}/__pycache__/`]: '' });
  expect(await state()).toBe('passed');
  folder.write({ [`${site}/plum-2.0.dist-info/METADATA`]: '' });
  expect(await state()).toBe('outdated');
});

test('a hand edit outdates the checks that read the package file, also if it deletes it', async () => {
  const { run, read, state, folder } = await start({
    '.gitignore': 'node_modules',
    'package.json': scripts({ test: `node -e "require('used')"` }),
    'node_modules/used/index.js': "require('./part.js')",
    'node_modules/used/part.js': '',
    'node_modules/other/index.js': '',
  });
  await run('npm test');
  folder.write({ 'node_modules/other/index.js': 'throw 1', 'node_modules/.cache/a': '' });
  expect(await state()).toBe('passed');
  const outdated = [{ state: 'outdated', changed: 'node_modules/used/part.js' }];
  folder.write({ 'node_modules/used/part.js': '// Edited.' });
  expect((await read()).checks).toMatchObject(outdated);
  await run('npm test');
  expect(await state()).toBe('passed');
  fs.rmSync(folder.path('node_modules/used/part.js'));
  expect((await read()).checks).toMatchObject(outdated);
});
