import { expect, onTestFinished, test } from 'vitest';
import { mcpOperationsIn } from '@/features/mcp/engine/servers';
import { startEngine } from '../../support/engine';
import { startMcpServer } from '../../support/mcp-server';

const BACK = 'http://127.0.0.1:1/app/';

async function start(options: Parameters<typeof startMcpServer>[0]) {
  const [engine, server] = [await startEngine(), await startMcpServer(options)];
  onTestFinished(server.close);
  const form = { name: 'farm', url: server.url };
  async function use(name: string, input = {}) {
    for (const operation of await mcpOperationsIn(engine.db))
      engine.runtime.catalogue.set(operation.name, operation);
    return engine.tool('use_tool', { name: `mcp_farm_${name}`, input: JSON.stringify(input) });
  }
  /** Goes as far as the consent page, and returns the way back from it. */
  async function consent(more = {}) {
    const [stored] = await engine.db.mcpServers.toArray();
    const { id, url } = await engine.user('begin_mcp_sign_in', {
      ...form,
      id: stored?.id,
      redirect_url: BACK,
      ...more,
    });
    const [, link] = /href="([^"]+)">Allow/.exec(await (await fetch(url)).text()) ?? [];
    return { id, query_secret: new URL(link).search };
  }
  const signIn = async (more = {}) => engine.user('finish_mcp_sign_in', await consent(more));
  return { ...engine, server, form, use, consent, signIn };
}

test.each(['current', 'older'] as const)(
  'a server of the %s protocol gets a null, and its errors and odd schemas come through',
  async (speaks) => {
    const { user, form, use } = await start({ speaks });
    await user('save_mcp_server', form);
    expect(await use('echo', { a: null, region: 'north' })).toBe('{"a":null,"region":"north"}');
    expect(await use('fail')).toContain('The barn is locked');
  },
);

test('a sign-in lasts through an expired token, and asks again once the grant is gone or too narrow', async () => {
  const { user, db, server, form, use, signIn, folder, tool } = await start({ oauth: 'registers' });
  await expect(user('save_mcp_server', form)).rejects.toMatchObject({ code: 'mcp_sign_in' });
  expect(await signIn()).toBe(3);
  const [{ id }] = await db.mcpServers.toArray();

  server.access.clear();
  // Both find the token expired, and the refresh token works only once.
  expect(await Promise.all([1, 2].map(() => user('refresh_mcp_server', { id })))).toEqual([3, 3]);
  expect(await use('echo')).toBe('{}');

  const [token] = server.access.keys();
  folder.write({ 'log.txt': token });
  expect(await tool('read_file', { path: 'log.txt' })).toMatch(/^HIDDEN_SECRET/);
  expect(
    JSON.stringify(await Promise.all([db.audit, db.mcpServers, db.calls].map((table) => table.toArray()))),
  ).not.toContain(token);

  server.scopes.push('write');
  expect(await use('echo')).toContain('must sign in');
  await signIn();
  expect(await use('echo')).toBe('{}');

  server.access.clear();
  server.refresh.clear();
  expect(await use('echo')).toContain('must sign in');
  await signIn();
  await user('sign_out_mcp_server', { id });
  expect(await use('echo')).toContain('must sign in');
  await user('remove_mcp_server', { id });
  expect(await db.secrets.count()).toBe(1);
});

test('a code counts once, and only for the sign-in that began last', async () => {
  const { user, consent } = await start({ oauth: 'registers', speaks: 'older' });
  const [earlier, last] = [await consent(), await consent()];
  await expect(user('finish_mcp_sign_in', earlier)).rejects.toMatchObject({ code: 'mcp_sign_in_failed' });
  expect(await user('finish_mcp_sign_in', last)).toBe(3);
  await expect(user('finish_mcp_sign_in', last)).rejects.toMatchObject({ code: 'mcp_sign_in_failed' });
});

test('a server that registers no apps takes the user’s client, and its tokens go to no other address', async () => {
  const { user, db, server, signIn } = await start({ oauth: 'by-hand' });
  await expect(signIn()).rejects.toMatchObject({ code: 'mcp_needs_client' });
  expect(await db.mcpServers.count()).toBe(0);
  const client = { client_id: 'mine', client_secret: 'client-secret-1' };
  server.clients.set('mine', { ...client, redirect_uris: [BACK] });
  expect(await signIn(client)).toBe(3);
  expect(await signIn()).toBe(3);

  const other = await startMcpServer();
  onTestFinished(other.close);
  const [{ id }] = await db.mcpServers.toArray();
  await user('save_mcp_server', { id, name: 'farm', url: other.url });
  expect(await db.secrets.count()).toBe(1);
});

test('a paused server stays paused when it is edited, and the audit names it once it is removed', async () => {
  const { user, db, form } = await start({});
  const id = await user('save_mcp_server', form);
  await user('enable_mcp_server', { id, enabled: false });
  await user('save_mcp_server', { ...form, id, name: 'ranch' });
  expect(await db.mcpServers.get(id)).toMatchObject({ name: 'ranch', enabled: false });
  await user('remove_mcp_server', { id });
  expect(await db.audit.toArray()).toContainEqual(
    expect.objectContaining({ operation: 'remove_mcp_server', subject: 'ranch' }),
  );
});
