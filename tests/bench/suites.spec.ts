import { execFileSync, execSync } from 'node:child_process';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '../support/app';
import type { Files } from '../support/folder';
import { THINKING_MS, timedCall } from './support/calls';
import { interleave, report, ROUNDS, SCALE } from './support/report';

const PROJECTS = path.join(import.meta.dirname, '../suites/projects');
const MODULES = 10 * SCALE;
const CASES = 30;
const TESTS = MODULES * CASES;

const each = (count: number, make: (at: number) => string) =>
  Array.from({ length: count }, (_, at) => make(at)).join('\n');

interface Runner {
  name: string;
  command: string;
  /** What its summary says when every test has passed. */
  passed: string;
  manifest: Files;
  source: (at: number, note: string) => [string, string];
  tests: (at: number) => [string, string];
}

function inJavaScript(name: string, script: string, passed: string, imports: string, equals: string): Runner {
  const isModule = name === 'Vitest';
  const ending = isModule ? 'ts' : 'js';
  const type = isModule ? 'module' : 'commonjs';
  return {
    name,
    command: 'npm test',
    passed,
    manifest: { 'package.json': JSON.stringify({ name: 'shop', type, scripts: { test: script } }) },
    source: (at, note) => [
      `src/cart${at}.${ending}`,
      `// ${note}\n${isModule ? 'export const ' : 'exports.'}total = (prices) => ({ sum: prices.reduce((a, b) => a + b, ${at}), count: prices.length });\n`,
    ],
    tests: (at) => [
      `test/cart${at}.test.${ending}`,
      `${imports}
${isModule ? `import { total } from '../src/cart${at}';` : `const { total } = require('../src/cart${at}');`}
describe('cart ${at}', () => {
${each(CASES, (one) => `it('adds ${one}', () => { expect(total([${one}, 1])).${equals}({ sum: ${at + one + 1}, count: 2 }); });`)}
});\n`,
    ],
  };
}

const RUNNERS: Runner[] = [
  inJavaScript('Mocha', 'mocha', `${TESTS} passing`, "const { expect } = require('chai');", 'to.deep.equal'),
  inJavaScript(
    'Vitest',
    'vitest run',
    `${TESTS} passed`,
    "import { describe, expect, it } from 'vitest';",
    'toEqual',
  ),
  inJavaScript('Jest', 'jest', `${TESTS} passed`, '', 'toEqual'),
  {
    name: 'pytest',
    command: 'source .venv/bin/activate && python -m pytest -q',
    passed: `${TESTS} passed`,
    manifest: { 'pyproject.toml': '[tool.pytest.ini_options]\npythonpath = ["src"]\n' },
    source: (at, note) => [
      `src/cart${at}.py`,
      `# ${note}\ndef total(prices):\n    return {"sum": sum(prices) + ${at}, "count": len(prices)}\n`,
    ],
    tests: (at) => [
      `tests/test_cart${at}.py`,
      `from cart${at} import total\n${each(CASES, (one) => `def test_adds_${one}():\n    assert total([${one}, 1]) == {"sum": ${at + one + 1}, "count": 2}\n`)}`,
    ],
  },
];

test.beforeAll(() => void execSync('node ../install.js', { cwd: PROJECTS, stdio: 'inherit' }));

for (const { name, command, passed, manifest, source, tests } of RUNNERS) {
  test(`a ${name} suite against the native one`, async ({ app, tab, model }) => {
    const modules = Array.from({ length: MODULES }, (_, at) => [source(at, 'As it was.'), tests(at)]);
    const files = { ...manifest, ...Object.fromEntries(modules.flat()) };
    const installed = name === 'pytest' ? 'pytest/.venv' : 'node_modules';
    // Each side has its own copy, so that neither finds the other's caches.
    const [ours, theirs] = ['shop', 'native'].map((folder) => app.folder(files, folder));
    for (const { root } of [ours, theirs]) execFileSync('cp', ['-a', path.join(PROJECTS, installed), root]);
    if (name === 'pytest')
      execSync(
        'sed -i "s#^\\(export \\)\\?VIRTUAL_ENV=.*#export VIRTUAL_ENV=$PWD/.venv#" .venv/bin/activate',
        {
          cwd: theirs.root,
        },
      );
    execFileSync('sync');
    await tab.dropFolder(ours);
    await tab.send('/mode review');

    let edits = 0;
    const measures = (withEdit: boolean) => ({
      native() {
        if (withEdit) theirs.write(Object.fromEntries([source(0, `Edit ${++edits}.`)]));
        const started = performance.now();
        const output = execFileSync('bash', ['-c', `${command} 2>&1`], {
          cwd: theirs.root,
          env: { PATH: process.env.PATH, HOME: app.scratch, TMPDIR: app.scratch, TERM: 'dumb' },
        });
        const ms = performance.now() - started;
        expect(output.toString()).toContain(passed);
        return ms;
      },
      async here() {
        const [file, content] = source(0, `Edit ${edits}.`);
        if (withEdit) await timedCall(tab, model, 'write_file', { path: file, content });
        await sleep(THINKING_MS);
        const { ms, text } = await timedCall(tab, model, 'run_command', { command, timeout: 600 });
        expect(text).toContain(passed);
        return ms;
      },
    });
    const row = (work: string, { here, native }: Record<string, number>, atMost?: number) =>
      report({
        work,
        unit: 'ms',
        ours: here,
        baseline: { name: name === 'pytest' ? 'CPython' : 'native Node', value: native },
        atMost,
      });
    const first = await interleave(1, measures(false));
    const again = await interleave(ROUNDS, measures(true));
    row(`${name}, ${TESTS} tests, again after an edit`, again, name === 'pytest' ? 4 : 2);
    row('… the first time', first, name === 'pytest' ? undefined : 5);
  });
}
