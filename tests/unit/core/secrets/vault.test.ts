import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { VAULT } from '@/core/models/records';
import { readSecret } from '@/core/secrets/vault';
import { startEngine } from '../../../support/engine';
import { listen } from '../../../support/http';
import { gate } from '../../../support/model-server';

async function mcpServer() {
  const server = await listen(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const { id, params } = await json(request);
    if (id === undefined) return response.writeHead(202).end();
    const serverInfo = { name: 's', version: '1' };
    const result = {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo,
      tools: [],
    };
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ jsonrpc: '2.0', id, result }));
  });
  onTestFinished(() => server.close());
  return server.origin;
}

/** Changes the passphrase, and does `act` when the change has read the secrets and has not yet stored them. */
async function duringChange({ user, runtime }, act: () => Promise<unknown>) {
  const [sealing, mayEnd, queued] = [gate(), gate(), gate()];
  const encrypt = crypto.subtle.encrypt.bind(crypto.subtle);
  // The first seal is the vault's own row, and the second the provider's key.
  const spy = vi
    .spyOn(crypto.subtle, 'encrypt')
    .mockImplementationOnce(encrypt)
    .mockImplementationOnce(async (...args) => (sealing.open(), await mayEnd.opened, encrypt(...args)));
  onTestFinished(() => spy.mockRestore());
  const change = user('set_passphrase', { passphrase: 'the new passphrase' });
  await sealing.opened;
  const { withLock } = runtime;
  runtime.withLock = (name, work) => (name === 'secrets' && queued.open(), withLock(name, work));
  const acted = act();
  await Promise.race([acted, queued.opened]);
  mayEnd.open();
  await Promise.all([change, acted]);
}

const SAVES = {
  search: (user) =>
    user('set_web_services', {
      search: { kind: 'searxng', url: 'http://127.0.0.1/search' },
      api_key: 'new-secret',
      reader: '',
    }),
  MCP: async (user) =>
    user('save_mcp_server', { name: 's', url: await mcpServer(), headers: 'Key: new-secret' }),
  provider: (user) =>
    user('save_provider', { base_url: 'http://127.0.0.1/v1', api_key: 'new-secret', models: ['m'] }),
};

test.each(
  Object.keys(SAVES).flatMap((kind) => [
    [kind, null],
    [kind, 'the old passphrase'],
  ]),
)(
  'a key (%s) saved while the passphrase changes from %s is sealed with the new one',
  async (kind, passphrase) => {
    const engine = await startEngine();
    const { db, user, runtime } = engine;
    await user('set_passphrase', { passphrase });
    await duringChange(engine, () => SAVES[kind](user));
    const rows = await db.secrets.where('id').notEqual(VAULT).toArray();
    expect(JSON.stringify(rows)).not.toContain('new-secret');
    const texts = await Promise.all(rows.map(({ id }) => readSecret(db, runtime.keyring, id)));
    expect(texts).toContainEqual(expect.stringContaining('new-secret'));
  },
);

test('a key removed while the passphrase changes stays removed', async () => {
  const engine = await startEngine();
  const [{ id }] = await engine.db.providers.toArray();
  await duringChange(engine, () => engine.user('delete_provider', { id }));
  expect(await engine.db.secrets.toCollection().primaryKeys()).toEqual([VAULT]);
});
