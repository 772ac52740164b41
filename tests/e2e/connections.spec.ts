import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { WebSocket } from 'ws';
import { DIST, expect, test } from '../support/app';
import { listen } from '../support/http';
import { startMcpServer } from '../support/mcp-server';
import { call, say } from '../support/model-server';

const CLI = path.join(DIST, '../dist-cli/main.js');
const use = (name: string, input: object) => call('use_tool', { name, input });

test('the agent uses tools of the reference MCP server', async ({ tab, model }) => {
  const server = fork(
    new URL(import.meta.resolve('@modelcontextprotocol/server-everything/dist/index.js')),
    ['streamableHttp'],
    {
      execArgv: ['--import', new URL('../support/loopback-only.mjs', import.meta.url).href],
      env: {},
      stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
    },
  );
  try {
    const [port] = await once(server, 'message');
    await tab.go('/settings/mcp');
    await tab.button('Add a server').click();
    await tab.page.getByLabel('Name', { exact: true }).fill('all');
    await tab.page.getByLabel('Streamable HTTP address').fill(`http://127.0.0.1:${port}/wrong`);
    await tab.button('Connect').click();
    await expect(tab.page.getByRole('alert')).toContainText('Its path is often /mcp');
    await tab.page.getByLabel('Streamable HTTP address').fill(`http://127.0.0.1:${port}/mcp`);
    await tab.button('Connect').click();
    await expect(tab.main).toContainText(/\d+ tools/);

    await tab.go('/chat/new');
    model.will(call('find_tools', { query: 'sum' }), use('mcp_all_get-sum', { a: 2, b: 3 }), say('Five.'));
    await tab.send('Add them');
    await expect(tab.button('Approve')).toBeVisible();
    await tab.page.reload();
    await tab.button('Approve').click();
    await tab.answered('Five.');
    expect(model.results()).toEqual([expect.stringContaining('mcp_all_get-sum'), 'The sum of 2 and 3 is 5.']);
  } finally {
    server.kill();
  }
});

test('a server of the current protocol is signed in to with OAuth, and its image reaches the model', async ({
  tab,
  model,
}) => {
  const { page } = tab;
  const [server, older] = [
    await startMcpServer({ oauth: 'registers' }),
    await startMcpServer({ speaks: 'older' }),
  ];
  async function add(name: string, url: string) {
    await tab.button('Add a server').click();
    await page.getByLabel('Name', { exact: true }).fill(name);
    await page.getByLabel('Streamable HTTP address').fill(url);
    await tab.button('Connect').click();
  }
  try {
    await tab.go('/settings/mcp');
    await add('older', older.url);
    await expect(tab.main).toContainText('3 tools');
    await add('farm', server.url);
    await tab.button('Sign in').click();
    await page.getByRole('link', { name: 'Deny' }).click();
    await expect(page.getByRole('alert')).toContainText('Signing in failed. access_denied');
    await tab.button('Sign in').click();
    await page.getByRole('link', { name: 'Allow' }).click();
    await expect(page.getByRole('listitem').filter({ hasText: 'farm' })).toContainText(/Signed in.*3 tools/);
    expect(page.url()).not.toContain('code=');

    server.access.clear();
    await tab.go('/chat/new');
    model.will(use('mcp_farm_draw', {}), say('A dot.'));
    await tab.send('Draw');
    await tab.button('Approve').click();
    await tab.answered('A dot.');
    expect(model.results()).toEqual(['[image 1]']);
    expect(model.bodies[1]).toContain('data:image/png;base64,');
  } finally {
    server.close();
    older.close();
  }
});

test('paired MCP clients manage tasks through the relay, and nobody else gets anything', async ({
  app,
  tab,
}) => {
  const free = await listen(() => {});
  free.close();
  const { port } = new URL(free.origin);
  const clients: Client[] = [];
  async function connect(name: string, ...flags: string[]) {
    const printed = execFileSync(process.execPath, [
      CLI,
      'mcp',
      '--print-config',
      '--port',
      port,
      '--origin',
      tab.url,
      ...flags,
    ]);
    // One speaks only the current protocol version, and the other only the older ones.
    const mode = name === 'Reader' ? { pin: '2026-07-28' } : 'legacy';
    const client = new Client({ name, version: '1' }, { versionNegotiation: { mode } });
    clients.push(client);
    await client.connect(new StdioClientTransport(JSON.parse(String(printed)).mcpServers.deskhand));
    const text = async (tool: string, input = {}) =>
      (await client.callTool({ name: tool, arguments: input })).content[0].text;
    return { client, text };
  }
  async function pair({ text }) {
    await expect.poll(() => text('list_projects')).toContain('Not paired');
    const code = /code (\w+)/.exec(await text('list_projects'))?.[1];
    await expect(tab.page.getByText(`the code ${code}`)).toBeVisible();
    await tab.button('Pair').click();
    await expect(tab.button('Pair')).toBeHidden();
  }

  try {
    const writer = await connect('Writer');
    expect((await writer.client.listTools()).tools.map(({ name }) => name)).toContain('create_task');
    expect(await writer.text('list_projects')).toContain('No Deskhand tab is connected');
    await tab.go('/settings/mcp');
    await tab.page.getByLabel('The relay’s port').fill(port);
    await tab.page.getByLabel('Connect to the relay').click();
    await pair(writer);

    await tab.go('/tasks');
    await writer.text('create_project', { name: 'Shop' });
    expect(await writer.text('list_projects')).toContain('Shop');
    const id = /[\da-f-]{36}/.exec(await writer.text('create_task', { title: 'From outside' }))?.[0];
    await writer.text('advance_task', { id, status: 'in_progress' });
    await expect(tab.page.getByRole('region', { name: /In progress/i })).toContainText('From outside');
    expect(await writer.text('delete_task', { id })).toContain('do this in Deskhand');

    for (const [where, origin] of [
      ['tab', 'http://127.0.0.1:1'],
      ['tab', undefined],
      ['relay', app.host.origin],
    ]) {
      const [error] = await once(new WebSocket(`ws://127.0.0.1:${port}/${where}`, { origin }), 'error');
      expect(error.message).toContain('403');
    }

    const reader = await connect('Reader', '--read-only');
    await pair(reader);
    await tab.go('/settings/mcp');
    await expect(tab.main).toContainText(/Writer[^]*Reader|Reader[^]*Writer/);
    expect(await reader.text('create_task', { title: 'No' })).toContain('read-only');
    // The first client was the hub, and the second takes over.
    await writer.client.close();
    await expect.poll(() => reader.text('list_tasks')).toContain('From outside');
    await tab.page.close();
    await expect.poll(() => reader.text('list_tasks')).toContain('No Deskhand tab is connected');
  } finally {
    await Promise.all(clients.map((client) => client.close()));
  }
});

test('a page is read after its whole address was approved, without cookies, and a blocked one through the reader', async ({
  app,
  tab,
  model,
}) => {
  const cookies: unknown[] = [];
  const site = await listen(({ url = '', headers }, response) => {
    cookies.push(headers.cookie);
    if (url !== '/closed') response.setHeader('access-control-allow-origin', '*');
    response.setHeader('content-type', 'text/html').end(`<p>Page at <b>${decodeURIComponent(url)}</b></p>`);
  });
  await app.context.addCookies([{ name: 'session', value: 'secret', url: site.origin }]);
  const [open, closed] = [`${site.origin}/open?query=${'x'.repeat(400)}`, `${site.origin}/closed`];
  model.will(use('web_fetch', { url: open }), use('web_fetch', { url: closed }), say('One was closed.'));
  await tab.send('Read them');
  await expect(tab.log.getByText(open, { exact: true })).toBeVisible();
  expect(cookies).toEqual([]);
  await tab.button('Approve').click();
  await tab.answered('One was closed.');
  await expect(tab.log).toContainText('does not let web apps read it');

  const chat = tab.page.url();
  await tab.go('/settings/web');
  await tab.page.getByLabel('Reader or proxy').fill(`${site.origin}/reader?url={url}`);
  await tab.button('Save').click();
  await expect(tab.page.getByText('Saved.')).toBeVisible();
  await tab.page.goto(chat);
  model.will(use('web_fetch', { url: closed }), say('Now it opened.'));
  await tab.send('Again');
  await tab.answered('Now it opened.');
  expect(model.results()).toEqual([
    expect.stringContaining('Page at **/open'),
    expect.stringContaining('CORS'),
    `Page at **/reader?url=${closed}**\n[Converted to Markdown.]`,
  ]);
  expect(cookies.filter(Boolean)).toEqual([]);
  site.close();
});

test('through WebMCP, the browser’s own agent gets the same tools once the user offers them', async ({
  app,
}) => {
  await app.context.close();
  await app.launch({ args: ['--enable-blink-features=WebMCP'] });
  const tab = await app.open('/settings/mcp');
  const offer = tab.page.getByLabel(/WebMCP/);
  const names = () =>
    tab.page.evaluate(async () => (await document.modelContext?.getTools())?.map(({ name }) => name));
  if ((await names()) === undefined) {
    test.info().annotations.push({ type: 'note', description: 'This browser has no WebMCP.' });
    return expect(offer).toBeDisabled();
  }

  expect(await names()).toEqual([]);
  await offer.click();
  await expect.poll(names).toContain('promote_idea');
  await tab.page.evaluate(async () => {
    const tool = (await document.modelContext.getTools()).find(({ name }) => name === 'create_idea');
    await document.modelContext.executeTool(tool, { title: 'From the browser' });
  });
  expect(await tab.rows('ideas')).toMatchObject([{ title: 'From the browser' }]);
  await offer.click();
  await expect.poll(names).toEqual([]);
});
