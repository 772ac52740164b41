import path from 'node:path';
import { createServer } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { patchLibraries, readPatched } from '@/cli/build/patch-libraries';
import { scratchDirectory } from '../../support/folder';

test.each([
  ['nowhere', 'text that Dexie does not have'],
  ['in many places', 'function '],
])('a patch that fits %s stops Vite, and says what it was for', (_, found) => {
  const patch = { file: 'dexie/dist/modern/dexie.mjs', fault: 'It leaks.', edits: [[found, '']] };
  expect(() => patchLibraries([patch])).toThrow(/no longer fits dexie\/.*It leaks\./);
});

test('the rules that find secrets import nothing of Node', () => {
  expect(readPatched('@secretlint/secretlint-rule-preset-recommend/module/index.js')).not.toContain("'node:");
});

test('the dev server prebundles the patched library', async () => {
  const scratch = scratchDirectory();
  const server = await createServer({
    configFile: path.join(import.meta.dirname, '../../../vite.config.ts'),
    cacheDir: scratch.root,
    server: { middlewareMode: true, ws: false, watch: null, preTransformRequests: false },
    optimizeDeps: { noDiscovery: true, include: ['dexie'] },
  });
  onTestFinished(() => server.close().then(scratch.remove));
  const { code } = await server.transformRequest('/src/store/db.ts');
  const [, url] = /from "([^"]*\/deps\/dexie[^"]*)"/.exec(code);
  expect((await server.transformRequest(url)).code.includes('latestObs')).toBe(true);
});
