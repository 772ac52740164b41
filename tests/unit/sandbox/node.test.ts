import { spawnSync } from 'node:child_process';
import { builtinModules } from 'node:module';
import { expect, test } from 'vitest';
import { startEngine } from '../../support/engine';
import * as programs from '../../support/node-programs';

async function project(files: Record<string, string>) {
  const { user, folder } = await startEngine({ files, mode: 'auto' });
  const here = async (command: string) => {
    const { output, exitCode } = await user('run_command', { command });
    return { output, exitCode };
  };
  const native = (command: string) => {
    const env = { PATH: process.env.PATH, NODE_NO_WARNINGS: '1' };
    const { stdout, status } = spawnSync('bash', ['-c', command], {
      cwd: folder.root,
      encoding: 'utf8',
      env,
    });
    return { output: stdout.replaceAll(folder.root, '/project'), exitCode: status };
  };
  return { here, native };
}

test.each(Object.entries(programs))('%s: the same output and exit code as in Node', async (_, files) => {
  const { here, native } = await project(files);
  const command = `node ${Object.keys(files)[0]} 2>/dev/null`;
  const expected = native(command);
  expect(expected.output).not.toBe('');
  expect(await here(command)).toEqual(expected);
});

test('every module of Node can be imported, with the names that programs use', async () => {
  const modules = builtinModules.filter((name) => !name.startsWith('_') && !/^(constants|node:)/.test(name));
  const { here, native } = await project({
    'names.mjs': `for (const name of ${JSON.stringify(modules)}) await import('node:' + name);
      for (const name of ['fs', 'fs/promises', 'path', 'os', 'events', 'child_process', 'url', 'timers', 'readline', 'worker_threads'])
        console.log(Object.keys(await import('node:' + name)).filter((key) => /^[a-z]/.test(key)).map((key) => name + '.' + key).join(' '));`,
  });
  const names = ({ output }) => output.split(/\s+/);
  const ours = names(await here('node names.mjs'));
  // Each is private, or was dropped or added after Node 22.
  const unused =
    /\.(lchmod|init|enroll|unenroll|active|mkdtempDisposable|fileURLToPathBuffer|threadName|locks)/;
  expect(
    names(native('node names.mjs')).filter((name) => !ours.includes(name) && !unused.test(name)),
  ).toEqual([]);
});

test('what cannot exist names itself, and an unknown option is refused', async () => {
  const { here } = await project({ 'addon.node': '\x7fELF\0' });
  for (const [source, cause] of [
    [`require('tls').connect(443)`, 'tls.connect is not available'],
    [`require('./addon.node')`, 'The native module /project/addon.node is not available'],
    [`require('child_process').execFileSync('./addon.node')`, 'addon.node is a native program'],
    [`try { require('@fast/core-linux-x64-gnu') } catch { process.exit(1) }`, '@fast/core is native code'],
    [`require('fs').symlinkSync('addon.node', 'link')`, 'cannot make or change a link'],
    [`require('http').get('http://example.invalid/')`, 'has no network'],
  ])
    expect(await here(`node -e "${source}"`)).toEqual({
      output: expect.stringContaining(cause),
      exitCode: 1,
    });
  expect((await here('node --inspect a.js')).output).toContain('--inspect is not supported');
});

test('TypeScript runs with its paths and JSX, and a stack trace has the true line', async () => {
  const { here } = await project({
    'tsconfig.json':
      '{ // A comment.\n "extends": "./base.json", "compilerOptions": { "jsx": "react", "jsxFactory": "h" }, }',
    'base.json': '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
    'src/view.tsx': `const h = (tag: string, _: unknown, text: string) => tag + ':' + text;\nexport const view = <b>pear</b>;`,
    'src/kinds.ts':
      'export enum Kind { Fruit = 3 }\nexport interface Unused {}\n\nexport function fail(): never {\n  throw new Error("bruised");\n}',
    'main.ts': `import { view } from '@/view';\nimport { fail, Kind, Unused } from './src/kinds.js';\nconsole.log(view, Kind.Fruit);\nfail();`,
  });
  expect((await here('node main.ts')).output).toMatch(
    /^b:pear 3\nError: bruised\n +at fail \(.*src\/kinds.ts:5:9\)\n +at .*main.ts:4:/,
  );
});

test('a fork bomb and runaway output end at once, and say why', async () => {
  const { here } = await project({
    'bomb.js': `for (;;) require('child_process').spawn('sh', ['-c', 'sleep 5']);`,
  });
  expect(await here('node bomb.js')).toEqual({
    output: expect.stringContaining('more than 32 processes'),
    exitCode: 1,
  });
  expect(await here(`node -e "for (;;) console.log('x'.repeat(1e6))"`)).toEqual({
    output: expect.stringContaining('printed more than 64 MB'),
    exitCode: 1,
  });
});

test('a link that git knows is named when it seemed absent', async () => {
  const { here, native } = await project({ 'lib/real.js': '' });
  native('ln -s lib linked && git init -q && git add -A');
  expect((await here('node linked/real.js')).output).toMatch(/cannot follow symbolic links.*: linked]/);
});

test('code in a context finds that context as its global, as coverage counters do', async () => {
  const { here, native } = await project({
    'a.js': `const context = {};
      require('vm').runInNewContext('var g = new Function("return this")(); g.counts = 1', context);
      console.log(context.counts, globalThis.counts);`,
  });
  expect(await here('node a.js')).toEqual(native('node a.js'));
});
