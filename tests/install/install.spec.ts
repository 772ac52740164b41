import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, Tab, test, type App } from '../support/app';
import { modelRow, openModelFile } from '../support/device-models';
import { listen } from '../support/http';
import { call, say, type ModelServer } from '../support/model-server';
import { tinyModel } from '../support/tiny-model';

const CHECKOUT = path.join(import.meta.dirname, '../..');

/** A user's shell has none of what `npm run` adds, such as this checkout's tools on the PATH. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(?!config_)|INIT_CWD|npm_config_local_prefix)/.test(name),
    ),
  ),
  PATH: process.env.PATH?.split(path.delimiter)
    .filter((part) => !part.includes('node_modules'))
    .join(path.delimiter),
};

async function run(cwd: string, command: string, ...args: string[]) {
  return (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 26 })).stdout.trim();
}

async function freePort() {
  const taken = await listen(() => {});
  taken.close();
  return new URL(taken.origin).port;
}

/** The latest commit, with nothing installed or built. */
async function bareClone({ scratch }: App) {
  await run(scratch, 'git', 'clone', '--quiet', CHECKOUT, 'clone');
  return path.join(scratch, 'clone');
}

async function relayStarts(command: string, cwd: string) {
  const printed = await run(cwd, command, 'mcp', '--print-config', '--port', await freePort());
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(new StdioClientTransport(JSON.parse(printed).mcpServers.deskhand));
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain('create_task');
  await client.close();
}

async function doesTheMainJob(command: string, app: App, model: ModelServer) {
  await relayStarts(command, app.scratch);
  const port = await freePort();
  const server = spawn(command, ['--port', port], { cwd: app.scratch, env });
  try {
    const origin = `http://127.0.0.1:${port}`;
    expect(String(await once(server.stdout, 'data'))).toContain(origin);
    await app.context.close();
    app.host = { ...app.host, origin };
    await app.launch();
    const tab = new Tab(await app.context.newPage(), `${origin}/`);
    await tab.addModel(model.baseUrl);
    const folder = app.folder({ 'a.txt': 'old\n' });
    await tab.dropFolder(folder);
    model.will(call('run_python', { code: 'open("a.txt", "w").write("new\\n")' }), say('Changed.'));
    await tab.send('Change it');
    await tab.button('Approve').click({ timeout: 180_000 });
    await tab.answered('Changed.');
    expect(folder.read('a.txt')).toBe('new\n');
    await tab.button('Undo').click();
    await expect.poll(() => folder.read('a.txt')).toBe('old\n');

    // Isolated, also when the offline copy answers, so that llama.cpp runs its threads.
    await tab.untilStored();
    await tab.go('/settings/providers/device');
    await tab.page.reload();
    expect(await tab.page.evaluate(() => crossOriginIsolated)).toBe(true);
    await openModelFile(tab, { name: 'tiny.gguf', buffer: tinyModel() });
    await modelRow(tab, 'tiny').getByRole('button', { name: 'Make default' }).click();
    await expect(modelRow(tab, 'tiny')).toContainText('Default');
    await tab.go('/chat/new');
    await tab.send('Hi');
    await tab.answered('Hello');
  } finally {
    server.kill();
  }
}

test('from the tarball that a bare clone packs', async ({ app, model }) => {
  const clone = await bareClone(app);
  const tarball = await run(clone, 'npm', 'pack', '--silent', '--pack-destination', app.scratch);
  fs.rmSync(clone, { recursive: true });
  await run(app.scratch, 'npm', 'install', '--global', '--prefix', 'global', `./${tarball}`);
  await doesTheMainJob(path.join(app.scratch, 'global/bin/deskhand'), app, model);
});

test('from a git URL, globally', async ({ app, model }) => {
  const url = `git+${pathToFileURL(await bareClone(app)).href}`;
  await run(app.scratch, 'npm', 'install', '--global', '--prefix', path.join(app.scratch, 'global'), url);
  await doesTheMainJob(path.join(app.scratch, 'global/bin/deskhand'), app, model);
});

test('from a git URL, into a project', async ({ app, model }) => {
  const url = `git+${pathToFileURL(await bareClone(app)).href}`;
  const { root } = app.folder({ 'package.json': '{}' }, 'other-project');
  await run(root, 'npm', 'install', url);
  await doesTheMainJob(path.join(root, 'node_modules/.bin/deskhand'), app, model);
});
