import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { catalogue } from '@/app/engine/catalogue';
import { invokerAs } from '@/core/operations/invoke';
import { callExposed, exposedTools } from '@/features/mcp/engine/exposed';
import { mcpOperationsIn } from '@/features/mcp/engine/servers';
import { startEngine } from '../../support/engine';
import { listen } from '../../support/http';
import { call, say } from '../../support/model-server';

async function serve(handler: Parameters<typeof listen>[0]) {
  const server = await listen(handler);
  onTestFinished(() => server.close());
  return server.origin;
}

/** Has the model call a tool that is not core. Returns whether it asked first, and what the model was told. */
function through({ model, send, decide }) {
  return async (name: string, input: object) => {
    model.will(call('use_tool', { name, input }), say('Done.'));
    const asked = (await send()).status === 'waiting';
    if (asked) await decide('approve');
    return [asked, model.results().at(-1)];
  };
}

test('the relay’s built-in tool list is the catalogue’s', async () => {
  await expect(`${JSON.stringify(exposedTools(catalogue), null, 2)}\n`).toMatchFileSnapshot(
    '../../../src/cli/mcp-tools.json',
  );
});

test('another agent is held to the exposed set, to read-only and to the user’s policy, and is audited', async () => {
  const { runtime, user, db } = await startEngine();
  const outside = async (name: string, input = {}, readOnly = false) =>
    (
      await callExposed(
        { ...runtime, invokeAs: invokerAs(runtime) },
        { client: 'Other', name, input, readOnly },
      )
    ).content[0].text;
  for (const name of [
    'delete_task',
    'purge_trash',
    'run_workflow',
    'read_file',
    'run_command',
    'set_policy',
  ]) {
    expect(await outside(name)).toContain('do this in Deskhand');
  }
  expect(await outside('create_idea', { title: 'No' }, true)).toContain('read-only');
  await user('set_policy', { name: 'create_task', policy: 'ask' });
  expect(await outside('create_task', { title: 'No' })).toContain('do this in Deskhand');
  await outside('create_idea', { title: 'Yes' });
  expect([await db.ideas.count(), await db.tasks.count()]).toEqual([1, 0]);
  expect(await db.audit.filter(({ caller }) => caller.client === 'Other').count()).toBe(9);
});

test('an MCP tool asks by default, gets its headers, and asks again once its definition changes', async () => {
  let description = 'Adds';
  let calls = 0;
  const origin = await serve(async (request, response) => {
    if (request.url !== '/mcp' || request.method !== 'POST') return response.writeHead(405).end();
    if (request.headers.authorization !== 'Bearer secret-token')
      return response.writeHead(401).end(`Bad ${request.headers.authorization}`);
    const { id, method, params } = await json(request);
    const result = {
      initialize: () => ({
        protocolVersion: params.protocolVersion,
        capabilities: { tools: {} },
        serverInfo: { name: 's', version: '1' },
      }),
      'tools/list': () => ({
        tools: [
          {
            name: 'add.up',
            description,
            inputSchema: { type: 'object', properties: { a: { type: 'number' } } },
          },
        ],
      }),
      'tools/call': () => ({ content: [{ type: 'text', text: `call ${++calls}` }] }),
    }[method]?.();
    response
      .writeHead(result ? 200 : 202, { 'content-type': 'application/json' })
      .end(result && JSON.stringify({ jsonrpc: '2.0', id, result }));
  });
  const engine = await startEngine();
  const { user, db, runtime } = engine;
  const use = async (name: string, input = {}) => {
    for (const operation of await mcpOperationsIn(db)) runtime.catalogue.set(operation.name, operation);
    return through(engine)(name, input);
  };
  const save = (path: string, headers: string) =>
    user('save_mcp_server', { name: 'Sums', url: origin + path, headers });
  await expect(save('/mcp', 'Authorization: Bearer wrong-token')).rejects.toMatchObject({
    code: 'mcp_refused',
    message: expect.stringContaining('[key]'),
  });
  await expect(save('/sse', '')).rejects.toMatchObject({ code: 'mcp_not_found' });
  await expect(save('/mcp', 'Bearer secret-token')).rejects.toMatchObject({ code: 'bad_header' });
  await save('/mcp', ' authorization : Bearer secret-token \r\n\r\nX-Project: harbour-lights');

  expect(await use('mcp_sums_add_up')).toEqual([true, 'call 1']);
  expect(await engine.tool('find_tools', { query: 'sums adds' })).toContain('"a":{"type":"number"}');
  await user('set_policy', { name: 'mcp_sums_add_up', policy: 'allow' });
  expect(await use('mcp_sums_add_up')).toEqual([false, 'call 2']);
  description = 'Adds, and then some';
  expect(await use('mcp_sums_add_up')).toEqual([false, expect.stringContaining('has changed this tool')]);
  expect(await use('mcp_sums_add_up')).toEqual([true, 'call 3']);
  expect(JSON.stringify([await db.audit.toArray(), await db.mcpServers.toArray()])).not.toContain(
    'secret-token',
  );
  engine.folder.write({ 'notes.txt': 'secret-token of harbour-lights' });
  expect(await engine.tool('read_file', { path: 'notes.txt' })).toMatch(
    /HIDDEN_SECRET_\w+ of harbour-lights/,
  );
});

test('another agent reads knowledge and drafts it from real quotes, but cannot approve or replace any', async () => {
  const { runtime, db, user } = await startEngine();
  const use = async (name: string, input: object) =>
    (
      await callExposed(
        { ...runtime, invokeAs: invokerAs(runtime) },
        { client: 'Other', name, input, readOnly: false },
      )
    ).content[0].text;
  const project = await user('create_project', { name: 'Shop' });
  const base = await user('create_knowledge_base', { name: 'Notes', project_id: project.id });
  const source = { base_id: base, name: 'Deploys', text: 'Deploys go out on Tuesdays.' };
  await use('create_knowledge_source', source);
  expect(await use('create_knowledge_source', { ...source, text: 'Never.' })).toContain('already');
  const [, sourceId] = /source (\S+) Deploys/.exec(await use('list_knowledge_bases', {}));

  const entry = { source_id: sourceId, title: 'Deploy day', body: 'Tuesday.', tags: ['ops'] };
  expect(await use('create_knowledge', { ...entry, quotes: ['go out on Fridays'] })).toContain('is not in');
  expect(await use('create_knowledge', { ...entry, quotes: ['go out on Tuesdays'] })).toContain('draft');
  const [{ id }] = await db.knowledge.toArray();
  expect(await use('review_knowledge', { ids: [id], status: 'approved' })).toContain('do this in Deskhand');
  expect(await use('search_knowledge', { query: 'deploy' })).toContain('Nothing');

  await user('review_knowledge', { ids: [id], status: 'approved' });
  await use('update_knowledge', { id, body: 'Friday.' });
  expect(await use('search_knowledge', { query: 'deploy' })).toMatch(/Deploy day\nTuesday\.\nQuote: go out/);
  expect(await use('list_knowledge', { base_id: base, status: 'draft' })).toContain('(fact, ops)\nFriday.');
});

test('each new origin asks once, a write asks every time, and a redirect cannot bring in another site', async () => {
  const other = await serve((_request, response) => response.end('private'));
  const origin = await serve((request, response) => {
    if (request.url === '/away') return response.writeHead(302, { location: other }).end();
    if (request.url === '/moved') return response.writeHead(302, { location: '/v2/guide' }).end();
    if (request.url === '/big') return response.end(Buffer.alloc(6 * 1024 * 1024));
    if (request.url === '/gbk')
      return response
        .setHeader('content-type', 'text/plain; charset=GBK')
        .end(Buffer.from('c4e3bac3', 'hex'));
    response.setHeader('content-type', 'text/html');
    response.end(
      `<title>Guide</title><body><nav>Menu</nav><article><h2>Setup</h2><p>${'Run it. '.repeat(80)}<a href="next">Next</a></p><script>bad()</script></article></body>`,
    );
  });
  const use = through(await startEngine());
  const [asked, page] = await use('web_fetch', { url: `${origin}/guide` });
  expect(asked).toBe(true);
  expect(page).toMatch(/^# Guide\n\n## Setup\n\nRun it/);
  expect(page).toContain(`[Next](${origin}/next)`);
  expect(page).not.toMatch(/Menu|bad/);
  expect((await use('web_fetch', { url: `${origin}/moved` }))[1]).toContain(`[Next](${origin}/v2/next)`);
  expect(await use('web_fetch', { url: `${origin}/gbk` })).toEqual([false, '你好']);
  expect(await use('web_fetch', { url: `${origin}/big` })).toEqual([
    false,
    expect.stringContaining('limit of 5 MB'),
  ]);
  expect(await use('web_fetch', { url: `${origin}/away` })).toEqual([
    false,
    `Error: It redirects to another site. To read that, ask for ${other}/`,
  ]);
  expect(await use('web_fetch', { url: 'file:///notes.txt' })).toEqual([
    false,
    expect.stringContaining('Invalid input'),
  ]);
  for (const _ of [1, 2])
    expect((await use('http_request', { url: origin, method: 'POST', body: '{}' }))[0]).toBe(true);
});

test.each(['searxng', 'tavily'])('web_search asks %s with the query as data', async (kind) => {
  const url = await serve(async (request, response) => {
    const query =
      request.method === 'POST'
        ? (await json(request)).query
        : new URL(request.url, url).searchParams.get('q');
    response.end(
      JSON.stringify({
        results: [{ title: query, url: 'https://example.com/', content: request.headers.authorization }],
      }),
    );
  });
  const engine = await startEngine();
  const use = through(engine);
  expect(await use('web_search', { query: 'a' })).toEqual([
    false,
    expect.stringContaining('No search service'),
  ]);
  await engine.user('set_web_services', {
    search: { kind, url: `${url}/search/` },
    api_key: 'k',
    reader: '',
  });
  expect(await use('web_search', { query: 'a&b="c"' })).toEqual([
    true,
    'a&b="c"\nhttps://example.com/\nBearer k',
  ]);
});
