import { expect, test } from 'vitest';
import { effortsOf } from '@/core/models/efforts';
import { explainModelError, ProviderFault } from '@/core/models/errors';
import { readFacts } from '@/core/models/facts';
import type { Provider } from '@/core/models/records';
import { readSentBody } from '@/core/models/sent-requests';
import { startEngine } from '../../../support/engine';
import * as host from '../../../support/host-rules';
import { call, delta, DONE, finish, say } from '../../../support/model-server';
import { addProvider, refuse, usage } from '../../../support/providers';

const IDLE = { status: 'idle' };
const files = { 'a.md': 'A\n' };
const read = call('read_file', { path: 'a.md' });
const providerWith = (preset?: string) =>
  ({
    id: 'p',
    name: '',
    preset,
    format: 'chat-completions',
    baseUrl: 'http://127.0.0.1/v1',
    models: [],
    updatedAt: 0,
  }) as Provider;

test.each([
  ['a model without reasoning', { format: 'responses', rules: [host.hasNoReasoning] }, 2],
  [
    'unknown fields of Responses',
    {
      format: 'responses',
      rules: [host.knowsNo('prompt_cache_key'), host.knowsNo('strict'), host.givesNoSummaries],
    },
    3,
  ],
  ['stream_options', { rules: [host.knowsNo('stream_options', 'pydantic')] }, 1],
  ['reasoning_effort', { rules: [host.knowsNo('reasoning_effort', 'gemini')] }, 1],
  ['to think', { rules: [host.cannotThink] }, 1],
  ['returned reasoning', { rules: [host.knowsNo('reasoning_content', 'groq')] }, 1],
  ['cache marks', { format: 'anthropic', rules: [host.knowsNo('cache_control', 'pydantic')] }, 2],
  ['adaptive thinking', { format: 'anthropic', rules: [host.thinksByBudget] }, 1],
  ['an output limit past its own', { preset: 'deepseek', rules: [host.writesAtMost(8192)] }, 1],
] as const)('a host that refuses %s is asked again, and that is remembered', async (_, options, refusals) => {
  const engine = await startEngine({ files });
  const provider = await addProvider(engine, { ...options, rules: [...options.rules] });
  await engine.user('update_chat', { chat_id: engine.chatId, effort: 'low' });
  provider.will([delta({ reasoning_content: 'hm' }), ...read], say('One.'), say('Two.'));
  expect([await engine.send(), await engine.send()]).toEqual([IDLE, IDLE]);
  expect(provider.refused).toHaveLength(refusals);
  const logged = await engine.db.requests.toArray();
  expect(await Promise.all(logged.map(({ id }) => readSentBody(engine.db, id)))).toEqual(provider.bodies);
});

test('saving the provider again forgets what its host had refused', async () => {
  const engine = await startEngine();
  const provider = await addProvider(engine, { rules: [host.knowsNo('stream_options')] });
  provider.always(say('Yes.'));
  await engine.send();
  await engine.user('save_provider', {
    id: provider.ref.providerId,
    base_url: provider.baseUrl,
    models: ['other'],
  });
  await engine.send();
  expect(provider.refused).toHaveLength(2);
});

test('a guess at the refused field that does not help is not remembered, and a demand is no refusal', async () => {
  const engine = await startEngine({ files });
  const provider = await addProvider(engine, { preset: 'deepseek' });
  provider.will(refuse(400, 'Invalid stream_options'), refuse(400, 'Invalid role'), read);
  provider.will(refuse(400, 'Invalid request: the `reasoning_content` must be passed back'));
  expect(await engine.send()).toMatchObject({
    failure: { message: expect.stringContaining('Invalid role') },
  });
  expect(await engine.send()).toMatchObject({ failure: { message: expect.stringContaining('passed back') } });
  expect(provider.sent().stream_options).toBeDefined();
});

test('a limit that the user typed goes under the name that the host takes', async () => {
  const engine = await startEngine();
  const rule: host.HostRule = (body) =>
    body.max_tokens &&
    refuse(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.");
  const provider = await addProvider(engine, { rules: [rule], own: { maxOutput: 900 } });
  provider.will(say('Yes.'));
  await engine.send();
  expect(provider.sent().max_completion_tokens).toBe(900);
});

test('OpenRouter is sent a bounded limit, and then what the balance covers', async () => {
  const engine = await startEngine();
  let tokens = 100_000;
  const router = await addProvider(engine, {
    preset: 'openrouter',
    rules: [(body) => host.affords(tokens)(body)],
  });
  router.always(say('Yes.'));
  for (tokens of [100_000, 2666, 100_000]) expect(await engine.send()).toEqual(IDLE);
  expect([0, 1, 2].map((index) => router.sent(index).max_tokens)).toEqual([32_000, 2666, 32_000]);
  tokens = 12;
  expect(await engine.send()).toMatchObject({ failure: { code: 'model_billing' } });
});

test('a host that ends an answer at a limit of its own is sent one from then on, which fits its window', async () => {
  const engine = await startEngine();
  const provider = await addProvider(engine, { own: { contextWindow: 20_000 } });
  provider.will([delta({ content: 'So' }), finish('length'), usage(1500, 2048), DONE], say('Yes.'));
  await engine.send();
  await engine.send();
  expect([provider.sent(0).max_tokens, provider.sent(1).max_tokens]).toEqual([undefined, 16_000]);
});

test.each([
  ['deepseek', 'deepseek-flash', 'low', { thinking: { type: 'enabled' }, reasoning_effort: 'low' }],
  ['deepseek', 'deepseek-v4-pro', 'max', { reasoning_effort: 'max' }],
  ['zai', 'glm-5.3', 'none', { thinking: { type: 'enabled' }, reasoning_effort: 'low' }],
  ['moonshot', 'kimi-k3', 'medium', { reasoning_effort: 'high' }],
  ['gemini', 'gemini-3.1-pro-preview', 'none', { reasoning_effort: 'low' }],
] as const)('%s’s %s is sent only an effort that it takes for %s', async (preset, model, effort, fields) => {
  const engine = await startEngine();
  const provider = await addProvider(engine, { preset, model });
  await engine.user('update_chat', { chat_id: engine.chatId, effort });
  provider.will(say('Yes.'));
  await engine.send();
  expect(provider.sent()).toMatchObject(fields);
});

test('the efforts that are offered come from the list, the table, or a refusal', async () => {
  expect(effortsOf(providerWith('moonshot'), 'kimi-k2.6')).toEqual(['none', 'high']);
  expect(effortsOf(providerWith('openai'), 'gpt-4.1')).toEqual([]);
  const engine = await startEngine();
  const [yes, no] = [{ supported: true }, { supported: false }];
  const models = [
    { id: 'a', reasoning: { mandatory: true, supported_efforts: ['xhigh', 'minimal', 'low'] } },
    { id: 'b', supported_parameters: ['tools'] },
    {
      id: 'c',
      capabilities: {
        thinking: { types: { adaptive: yes, disabled: no } },
        effort: { supported: true, low: yes, high: yes, xhigh: null, max: yes },
      },
    },
  ];
  const { baseUrl } = await addProvider(engine, { models });
  const listed = await engine.user('list_models', { base_url: baseUrl });
  expect(listed.map(({ efforts }) => efforts)).toEqual([['low', 'xhigh'], [], ['low', 'high', 'max']]);

  await engine.user('update_chat', { chat_id: engine.chatId, effort: 'none' });
  for (const [options, efforts] of [
    [{ format: 'responses', rules: [host.takesEfforts('medium', 'xhigh')] }, ['medium', 'xhigh']],
    [{ preset: 'openrouter', rules: [host.mustReason] }, ['low', 'medium', 'high']],
  ] as const) {
    const provider = await addProvider(engine, { ...options, rules: [...options.rules] });
    provider.will(say('Yes.'));
    await engine.send();
    expect(provider.sent().reasoning.effort).toBe(efforts[0]);
    expect((await readFacts(engine.db, provider.ref)).efforts).toEqual(efforts);
  }
});

test('reasoning goes back under the name by which it came', async () => {
  const engine = await startEngine({ files });
  const vllm = await addProvider(engine, { preset: 'vllm' });
  vllm.will([delta({ reasoning: 'look' }), ...read], say('Done.'));
  await engine.send();
  expect(vllm.sent().messages[2]).toMatchObject({ reasoning: 'look' });
});

test('an alias of Claude on OpenRouter gets cache marks, and a call on the user’s own key its true cost', async () => {
  const engine = await startEngine();
  const router = await addProvider(engine, { preset: 'openrouter', model: '~anthropic/claude-opus-latest' });
  router.will([
    usage(2000, 10, { cost: 0, is_byok: true, cost_details: { upstream_inference_cost: 0.42 } }),
    ...say('Yes.'),
  ]);
  await engine.send();
  expect(router.bodies[0]).toContain('cache_control');
  expect((await engine.db.usage.toCollection().last())?.cost).toBe(0.42);
});

test('Ollama’s real window is read before the first prompt, and no request passes it', async () => {
  const engine = await startEngine({ files: { 'a.md': 'word '.repeat(2000) } });
  let window = 4096;
  const ollama = await addProvider(engine, {
    preset: 'ollama',
    own: { contextWindow: 128_000 },
    routes: host.ollamaRoutes('other:latest', () => window),
  });
  ollama.onSideJob('summary', say('Summary.'));
  ollama.will(...[1, 2, 3, 4, 5].map((limit) => call('read_file', { path: 'a.md', limit })));
  ollama.always(say('Done.'));
  expect(await engine.send()).toEqual(IDLE);
  expect(ollama.requests[0].tools?.length).toBeLessThan(10);
  expect(ollama.sideRequests.summary).not.toEqual([]);
  expect(await engine.send('word '.repeat(5000))).toMatchObject({ failure: { code: 'message_too_long' } });
  expect(Math.max(...ollama.bodies.map(({ length }) => length))).toBeLessThan(4096 * 4);
  window = 32_768;
  await engine.user('resume_run', { chat_id: engine.chatId });
  expect(await engine.run()).toEqual(IDLE);
});

test('a server that takes only text is found to be blind, and the chat goes on', async () => {
  const engine = await startEngine();
  const provider = await addProvider(engine, { rules: [host.wantsTextOnly] });
  const bytes = new Uint8Array(Buffer.from('GIF89a'));
  const id = await engine.user('attach_image', { chat_id: engine.chatId, name: 'a.gif', bytes });
  await engine.user('send_message', { chat_id: engine.chatId, text: 'Look', image_ids: [id] });
  provider.will(say('I cannot.'));
  expect(await engine.run()).toEqual(IDLE);
  // The image that it never got takes no room, and so keeps no compaction from summarising.
  provider.onSideJob('summary', say('Summary.'));
  await engine.user('compact_context', { chat_id: engine.chatId });
  await engine.run();
  expect(provider.sideRequests.summary).toHaveLength(1);
});

test.each([
  [
    400,
    "The input (9000 tokens) is longer than the model's context length (8192 tokens).",
    { code: 'model_overflow', window: 8192 },
  ],
  [400, 'invalid params, context window exceeds limit', { code: 'model_overflow' }],
  [400, 'Context Window exceeded for given call', { code: 'model_overflow' }],
  [
    400,
    'Input length 9000 exceeds the maximum allowed input length of 8000 tokens.',
    { code: 'model_overflow', window: 8000 },
  ],
  [429, 'enforced_spend_limit_reached', { code: 'model_billing' }],
  [404, 'No endpoints found that support tool use.', { code: 'model_no_tools' }],
  [400, 'registry.ollama.ai/library/gemma does not support tools', { code: 'model_no_tools' }],
  [500, 'tools param requires --jinja flag', { code: 'model_no_tools' }],
  [404, 'No endpoints found matching your data policy', { code: 'model_error' }],
  [429, 'Please try again in an hour.', { code: 'model_rate', waitMs: 3_600_000 }],
  [429, 'Wait 2 minutes and 5 seconds', { code: 'model_rate', waitMs: 125_000 }],
])('%i %j', (status, message, { code, ...details }) => {
  const error = explainModelError(new ProviderFault({ error: { message } }, status), {
    provider: providerWith(),
    apiKey: '',
  });
  expect(error).toMatchObject({ code, details });
});
