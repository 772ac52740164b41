import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { startEngine } from '../../support/engine';

const json = JSON.stringify;
const WORKSPACES = {
  'package.json': json({
    name: 'root',
    version: '1.0.0',
    workspaces: ['packages/*'],
    devDependencies: { root: 'file:.' },
    scripts: {
      pretest: 'echo before',
      test: 'greet $npm_lifecycle_event $npm_package_name',
      posttest: 'echo after',
      fail: 'exit 3',
      outer: 'npm run -s fail || npm -s test',
    },
  }),
  'packages/lib/package.json': json({
    name: '@shop/lib',
    version: '2.0.0',
    bin: { greet: 'greet.js' },
    scripts: { where: 'basename $PWD' },
  }),
  'packages/lib/greet.js': '#!/usr/bin/env node\nconsole.log(process.argv.slice(2));',
  'packages/lib/index.js': 'module.exports = __filename;',
  'packages/app/package.json': json({
    name: 'app',
    version: '3.0.0',
    scripts: { where: 'node index.js', fail: 'exit 1' },
  }),
  'packages/app/index.js': "console.log(require('@shop/lib'));",
};

async function project(files: Record<string, string>) {
  const { user, folder } = await startEngine({ files, mode: 'auto' });
  const env = {
    PATH: process.env.PATH,
    HOME: path.dirname(folder.root),
    npm_config_update_notifier: 'false',
  };
  return {
    folder,
    here: async (command: string) => (await user('run_command', { command })).output,
    native: (command: string) =>
      execSync(command, { cwd: folder.root, env, encoding: 'utf8', shell: 'bash' }).replaceAll(
        folder.root,
        '/project',
      ),
    link: (links: Record<string, string>) => {
      for (const [name, target] of Object.entries(links)) {
        fs.mkdirSync(path.dirname(folder.path(name)), { recursive: true });
        fs.symlinkSync(folder.path(target), folder.path(name));
      }
    },
  };
}

test('npm runs scripts, commands and workspaces as the real one does', { timeout: 60_000 }, async () => {
  const { here, native } = await project(WORKSPACES);
  native('npm install --offline --no-audit');
  const script = [
    "npm test -- --bail 'a b' 2>&1 | cat",
    'npm run -s fail',
    'realpath node_modules/root',
    'npm run -s outer',
    'npm run -s nope --if-present',
    'npm test -s --ignore-scripts',
    'npm run -s where --workspaces',
    'npm run -s where -w @shop/lib',
    'npm --prefix packages/app run -s where',
    '(cd packages/app && npx greet -x)',
  ]
    .map((line) => `${line}; echo "[$?]"`)
    .join('\n');
  expect(await here(script)).toBe(native(script));
});

test('pnpm and Yarn run the same in their own forms, and none installs', async () => {
  const { here, link } = await project({ ...WORKSPACES, 'node_modules/.yarn-integrity': '{}' });
  link({ 'node_modules/@shop/lib': 'packages/lib', 'node_modules/.bin/greet': 'packages/lib/greet.js' });
  const lib = '/project/packages/lib/index.js\n';
  expect(await here('yarn -s workspace app where; pnpm -s --filter app where')).toBe(lib + lib);
  expect(await here('pnpm -s -r where | sort')).toBe(`${lib}lib\n`);
  expect(await here('yarn greet -a; pnpm exec greet -b')).toBe("[ '-a' ]\n[ '-b' ]\n");
  for (const command of ['npm ci', 'yarn', 'pnpm add left-pad', 'npx left-pad'])
    expect(await here(command)).toContain('outside');
});

test("pnpm's store gives each package its own dependencies, as in Node", async () => {
  const store = 'node_modules/.pnpm';
  const homes = {
    one: `${store}/leaf@1.0.0/node_modules/leaf`,
    two: `${store}/leaf@2.0.0/node_modules/leaf`,
    tree: `${store}/@wood+tree@1.0.0_leaf@1.0.0/node_modules/@wood/tree`,
  };
  const { here, native, link } = await project({
    'package.json': '{}',
    [`${homes.one}/index.js`]: 'module.exports = __dirname;',
    [`${homes.two}/index.js`]: 'module.exports = __dirname;',
    [`${homes.two}/package.json`]: json({ name: 'leaf', version: '2.0.0' }),
    [`${homes.tree}/index.js`]: "module.exports = require('leaf');",
    [`${store}/lock.yaml`]: [
      "lockfileVersion: '9.0'",
      'importers:',
      '  .:',
      '    dependencies:',
      "      '@wood/tree': { version: 1.0.0(leaf@1.0.0) }",
      '      leaf: { version: 2.0.0 }',
      '      old: { version: leaf@1.0.0 }',
      'snapshots:',
      "  '@wood/tree@1.0.0(leaf@1.0.0)': { dependencies: { leaf: 1.0.0 } }",
      '  leaf@1.0.0: {}',
      '  leaf@2.0.0: {}',
    ].join('\n'),
  });
  link({
    'node_modules/leaf': homes.two,
    'node_modules/old': homes.one,
    'node_modules/@wood/tree': homes.tree,
    [`${store}/@wood+tree@1.0.0_leaf@1.0.0/node_modules/leaf`]: homes.one,
  });
  const script = `node -p "['leaf', 'old', '@wood/tree'].map(require).join()"; ls node_modules; cat node_modules/leaf/package.json; echo; realpath node_modules/old`;
  expect(await here(script)).toBe(native(script));
});
