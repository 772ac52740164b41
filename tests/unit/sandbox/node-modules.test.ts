import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { startEngine } from '../../support/engine';

/** The `exports` of each package, and the subpaths to ask it for. */
const PACKAGES: Record<string, [unknown, ...string[]]> = {
  plain: ['./a.js', '', '/b.js', '/package.json'],
  dual: [{ import: './a.js', require: './b.js' }, ''],
  ordered: [{ default: './a.js', require: './b.js' }, ''],
  platform: [{ browser: './a.js', module: './a.js', node: './b.js', default: './c.js' }, ''],
  nested: [{ node: { import: './a.js' }, default: './b.js' }, ''],
  barred: [{ node: { import: null }, default: './b.js' }, ''],
  'esm-only': [{ '.': { types: './c.js', import: './a.js' } }, ''],
  listed: [{ '.': [{ browser: './a.js' }, './b.js', './c.js'] }, ''],
  '@scope/stars': [
    { './*': './*.js', './x/*': './x/*.js', './*/long-name': './b.js', './x/c': null },
    '',
    '/a',
    '/x/a',
    '/x/c',
    '/x/long-name',
    '/y/long-name',
    '/missing',
  ],
  endings: [{ './*.js': './x/*.js', './*': './c.js' }, '/a.js', '/a'],
  open: [undefined, '/a.js', '/x/a.js'],
};
const OWN = {
  name: 'own',
  exports: { './lib': './lib/a.js' },
  imports: {
    '#lib/*': './lib/*.js',
    '#split': { import: './lib/a.js', require: './lib/b.js' },
    '#dual': 'dual',
  },
};

test('exports and imports lead to the same file, or the same error, as in Node', async () => {
  const files = { 'package.json': JSON.stringify(OWN) };
  const names = ['#lib/a', '#split', '#dual', '#missing', 'own/lib', 'own/lib/b.js'];
  const modules = ['lib/a.js', 'lib/b.js'];
  for (const [name, [exports, ...subpaths]] of Object.entries(PACKAGES)) {
    files[`node_modules/${name}/package.json`] = JSON.stringify({ name, exports });
    for (const file of ['a', 'b', 'c', 'x/a', 'x/c', 'x/long-name'])
      modules.push(`node_modules/${name}/${file}.js`);
    names.push(...subpaths.map((subpath) => name + subpath));
  }
  for (const file of modules) files[file] = `exports.file = '${file}';`;
  const tryEach = (load: string) => `(async () => {
    for (const name of ${JSON.stringify(names)}) {
      try { console.log(name, (${load}).file); } catch (error) { console.log(name, error.code.replace(/^ERR_/, '')); }
    }
  })();`;
  const programs = {
    'src/require.cjs': tryEach('require(name)'),
    'src/import.cjs': tryEach('await import(name)'),
    'src/static.mjs': "import { file } from 'dual';\nconsole.log(file);",
    'src/created.mjs': `import { createRequire } from 'node:module';
console.log(createRequire(import.meta.url)('dual').file);`,
  };
  const { user, folder } = await startEngine({ files: { ...files, ...programs }, mode: 'auto' });
  for (const program of Object.keys(programs)) {
    const native = execFileSync(process.execPath, [program], { cwd: folder.root, encoding: 'utf8' });
    expect((await user('run_command', { command: `node ${program}` })).output, program).toBe(native);
  }
});
