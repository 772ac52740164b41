// Before Dexie loads, or its live queries never fire.
import 'fake-indexeddb/auto';
import { v7 as newId } from 'uuid';
import { expect, test, vi } from 'vitest';
import { readFacts } from '@/core/models/facts';
import { PRESETS, presetOf } from '@/core/models/presets';
import { readSentBody } from '@/core/models/sent-requests';
import { sleep } from '@/core/models/waiting';
import { startEngine } from '../../../support/engine';
import { call, calls, delta, DONE, finish, gate, say, startModelServer } from '../../../support/model-server';
import { addProvider, KEY, refuse, usage } from '../../../support/providers';

const until = (check: () => unknown) => vi.waitUntil(check, { timeout: 30_000, interval: 5 });
const counted = (pieces: ReturnType<typeof say>, input: number, output: number, more = {}) => [
  usage(input, output, more),
  ...pieces,
];

async function startRetrying() {
  const engine = await startEngine({ files: { 'a.md': 'A\n' } });
  await engine.user('update_model_settings', { retries: 3 });
  const waits: number[] = [];
  engine.runtime.sleep = async (ms) => void waits.push(ms);
  return { ...engine, waits };
}

test('errors that can pass are retried a bounded number of times, and others never', async () => {
  const { model, send, waits } = await startRetrying();
  model.will(
    refuse(429, 'Slow'),
    [finish('stop'), DONE],
    refuse(400, 'Failed', { code: 'tool_use_failed' }),
    say('Yes.'),
  );
  expect(await send()).toEqual({ status: 'idle' });
  expect(waits).toHaveLength(3);
  for (const [code, answer, attempts] of [
    ['model_billing', refuse(429, 'no credit', { code: 'insufficient_quota' }), 1],
    ['model_org_refuses', refuse(401, 'CORS requests are not allowed for this Organization'), 1],
    ['model_server_window', refuse(500, 'no user query found in messages'), 1],
    ['model_length', [delta({ reasoning: 'hm' }), finish('length')], 1],
    ['model_cut', [delta({ content: 'Step one is' })], 1],
    ['model_busy', refuse(503, 'Down'), 4],
  ] as const) {
    const before = model.requests.length;
    model.always(answer as never);
    expect(await send()).toMatchObject({ failure: { code } });
    expect(model.requests.length - before).toBe(attempts);
  }
});

test('a wait shows on the run, holds no slot, and can be cut short', async () => {
  const { model, send, user, db, chatId, runtime } = await startRetrying();
  runtime.sleep = sleep;
  await user('update_model_settings', { concurrentCalls: 1 });
  model.will(refuse(429, 'Try again in 10m'), say('Other chat.'), say('At last.'));
  const running = send();
  await until(async () => (await db.runs.get(chatId))?.retry);
  expect((await db.runs.get(chatId))?.retry).toMatchObject({
    attempt: 1,
    of: 3,
    failure: { code: 'model_rate' },
  });
  expect(await send('Hi', newId())).toEqual({ status: 'idle' });
  await user('retry_now', { chat_id: chatId });
  expect(await running).toEqual({ status: 'idle' });
});

test('no more calls run at once than the limit allows', async () => {
  const { model, send, user } = await startEngine();
  await user('update_model_settings', { concurrentCalls: 2 });
  const held = gate();
  let [open, most] = [0, 0];
  model.always(async () => {
    most = Math.max(most, ++open);
    await held.opened;
    open--;
    return say('Yes.');
  });
  const runs = Array.from({ length: 5 }, () => send('Hi', newId()));
  await until(() => open >= 2);
  held.open();
  expect(await Promise.all(runs)).toEqual(Array(5).fill({ status: 'idle' }));
  expect(most).toBe(2);
});

test('fallbacks are tried in order, and the one that answers keeps the turn', async () => {
  const engine = await startRetrying();
  const [second, third, first] = [
    await addProvider(engine),
    await addProvider(engine, { format: 'anthropic' }),
    await addProvider(engine),
  ];
  await engine.user('update_model_settings', { fallbackModels: [second.ref, third.ref] });
  first.always(refuse(503, 'Down'));
  second.always(refuse(402, 'Empty'));
  third.will(call('read_file', { path: 'a.md' }), say('Done.'));
  expect(await engine.send()).toEqual({ status: 'idle' });
  expect([first, second, third].map(({ requests }) => requests.length)).toEqual([3, 1, 2]);
  expect((await engine.steps())[2]?.entry).toMatchObject({ model: third.ref, insteadOf: first.ref });
  first.always(say('Back.'));
  await engine.send();
  expect((await engine.steps()).at(-1)?.entry).toMatchObject({ model: first.ref });
});

test('a price comes from the user, the bill or the package, and never from a name', async () => {
  const engine = await startEngine();
  const cached = { prompt_tokens_details: { cached_tokens: 1000 } };
  for (const [options, more, cost] of [
    [{ own: { prices: { input: 2, output: 10, cacheRead: 1 } } }, cached, 0.004],
    [{}, { cost: 0.5 }, 0.5],
    [{ preset: 'openai', model: 'gpt-4o' }, cached, 0.00475],
    [{ model: 'gpt-4o' }, {}, null],
  ] as const) {
    const provider = await addProvider(engine, options);
    provider.will(counted(say('Yes.'), 2000, 100, more));
    await engine.send();
    const row = await engine.db.usage.toCollection().last();
    expect(row).toMatchObject({ purpose: 'chat', inputTokens: 2000, cost: cost && expect.closeTo(cost, 6) });
    expect((await readFacts(engine.db, provider.ref)).contextWindow).toBe(
      'preset' in options ? 128_000 : undefined,
    );
  }
});

test.each(['chat', 'day'] as const)(
  'the cap for a %s pauses the run, until the user allows more',
  async (scope) => {
    const engine = await startEngine({ files: { 'a.md': 'A\n' } });
    const provider = await addProvider(engine, { own: { prices: { input: 1000, output: 0 } } });
    await engine.user('update_model_settings', { [`${scope}Cap`]: 1.5 });
    const step = (limit: number) => counted(call('read_file', { path: 'a.md', limit }), 1000, 1);
    provider.will(step(1), step(2), step(3), counted(say('Done.'), 1000, 1));
    expect(await engine.send()).toEqual({ status: 'paused', reason: `${scope}_cap` });
    expect(provider.requests).toHaveLength(2);
    await engine.user('extend_cap', { chat_id: engine.chatId });
    expect(await engine.run()).toEqual({ status: 'idle' });

    const child = newId();
    await engine.user('update_chat', { chat_id: child, model: provider.ref });
    await engine.db.chats.update(child, { parentId: engine.chatId });
    expect(await engine.send('Help', child)).toEqual({ status: 'paused', reason: `${scope}_cap` });
  },
);

test('a server that drops the start of the prompt is noticed', async () => {
  const { model, send, steps } = await startEngine();
  model.will(counted(say('What?'), 2050, 2));
  await send('word '.repeat(10_000));
  expect((await steps()).at(-1)?.entry).toMatchObject({ inputCut: true });
});

test('each request can be read back exactly, and a key reaches neither a prompt nor the audit', async () => {
  const engine = await startEngine({ files: { 'a.md': `key: ${KEY} \uD83D` } });
  const provider = await addProvider(engine);
  provider.will(call('read_file', { path: 'a.md' }), say('One.'), refuse(401, `Bad key ${KEY}`));
  await engine.send('héllo 😀');
  await engine.send();
  const rows = await engine.db.requests.toArray();
  expect(await Promise.all(rows.map(({ id }) => readSentBody(engine.db, id)))).toEqual(provider.bodies);
  expect(rows[2]?.rest.length).toBeLessThan(200);
  const { audit, runs, usage: spent, providers } = engine.db;
  const stored = await Promise.all([audit, runs, spent, providers].map((table) => table.toArray()));
  expect(JSON.stringify([stored, provider.bodies])).not.toContain(KEY);
});

test('a passphrase encrypts the keys, and a locked run waits for it', async () => {
  const engine = await startEngine();
  const { user, db } = engine;
  await user('set_passphrase', { passphrase: 'correct horse' });
  const provider = await addProvider(engine);
  expect((await db.secrets.toArray()).map(({ value }) => typeof value)).toEqual([
    'object',
    'object',
    'object',
  ]);
  await user('lock_keys', {});
  provider.will(say('Yes.'));
  expect(await engine.send()).toEqual({ status: 'paused', reason: 'keys_locked' });
  await expect(user('unlock_keys', { passphrase: 'wrong' })).rejects.toMatchObject({
    code: 'wrong_passphrase',
  });
  await expect(user('set_passphrase', { passphrase: null })).rejects.toMatchObject({ code: 'keys_locked' });
  await user('unlock_keys', { passphrase: 'correct horse' });
  expect(await engine.run()).toEqual({ status: 'idle' });
  expect(provider.keys).toEqual([`Bearer ${KEY}`]);
  expect(JSON.stringify(await db.audit.toArray())).not.toContain('correct horse');
  await user('set_passphrase', { passphrase: null });
  expect((await db.secrets.get(provider.ref.providerId))?.value).toBe(KEY);
});

test('the connection test tells the causes apart', async () => {
  const engine = await startEngine();
  const server = await addProvider(engine, { models: [{ id: 'm' }] });
  const claude = await addProvider(engine, { format: 'anthropic' });
  const gone = await startModelServer();
  gone.close();
  const verdict = (url: string, model = 'm') =>
    engine.user('test_provider', { base_url: url, model }).then(
      () => 'works',
      ({ code }) => code,
    );
  server.will(refuse(401, 'No'), refuse(402, 'No'), refuse(404, 'Not Found'));
  server.always(say('OK'));
  claude.always(say('OK'));
  expect(await verdict(server.baseUrl)).toBe('model_key');
  expect(await verdict(server.baseUrl)).toBe('model_billing');
  expect(await verdict(server.baseUrl, 'typo')).toBe('model_unknown');
  expect(await verdict(`${server.baseUrl}/chat/completions/`)).toBe('works');
  expect(await verdict(server.origin)).toBe('model_url_fix');
  expect(await verdict(`${server.origin}/wrong`)).toBe('model_url');
  expect(await verdict(claude.baseUrl)).toBe('model_format');
  expect(await verdict(gone.baseUrl)).toBe('model_down');
});

test('the provider’s list gives the facts, and the probe the profile', async () => {
  const engine = await startEngine();
  const pricing = { prompt: '0.000003', completion: '0.000015' };
  const models = [
    { id: 'a', context_length: 9000, pricing, architecture: { input_modalities: ['text', 'image'] } },
    {
      id: 'b-vision-128k',
      meta: { n_ctx_train: 99_999 },
      pricing: { prompt: '-1', completion: '-1' },
      capabilities: ['x'],
    },
    { id: 'other', max_input_tokens: 5000, capabilities: { image_input: { supported: false } } },
    { name: 'no id' },
  ];
  const server = await addProvider(engine, { models });
  expect(await engine.user('list_models', { id: server.ref.providerId, base_url: server.baseUrl })).toEqual([
    { id: 'a', contextWindow: 9000, vision: true, prices: { input: 3, output: 15 } },
    { id: 'b-vision-128k' },
    { id: 'other', contextWindow: 5000, vision: false },
  ]);
  const weather = (city: string): [string, object] => ['get_weather', { city }];
  server.will(
    say('1, 2, '.repeat(20)),
    calls(weather('Paris')),
    calls(weather('Paris')),
    say('Green and red.'),
  );
  expect(await engine.user('probe_model', { model: server.ref })).toMatchObject({
    streaming: true,
    tools: true,
    parallelTools: false,
    vision: true,
  });
  expect(await readFacts(engine.db, server.ref)).toEqual({ contextWindow: 5000, vision: true });
});

test('OpenAI’s preset speaks Responses, and a known host is recognised in the custom form', () => {
  expect(PRESETS.find(({ id }) => id === 'openai')?.format).toBe('responses');
  expect(presetOf({ baseUrl: 'https://api.mistral.ai/v1' })?.id).toBe('mistral');
  expect(presetOf({ baseUrl: 'https://api.mistral.ai.example/v1' })).toBeUndefined();
});
