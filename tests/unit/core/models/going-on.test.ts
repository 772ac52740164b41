// Before Dexie loads, or its live queries never fire.
import 'fake-indexeddb/auto';
import { expect, test, vi } from 'vitest';
import { startEngine } from '../../../support/engine';
import { delta, never, say, type ModelServer } from '../../../support/model-server';
import { addProvider, refuse, usage } from '../../../support/providers';

const IDLE = { status: 'idle' };
const lastTexts = (model: ModelServer) =>
  model.requests
    .at(-1)
    ?.messages.slice(1)
    .map(({ content }) => content);

test.each(['chatCap', 'dayCap'])(
  'under a %s, a model with no price is not called until it has one',
  async (cap) => {
    const engine = await startEngine();
    const provider = await addProvider(engine);
    await engine.user('update_model_settings', { [cap]: 0.01 });
    expect(await engine.send()).toEqual({ status: 'paused', reason: 'price_unknown', model: provider.ref });
    await engine.user('save_model', { model: provider.ref, own: { prices: { input: 0, output: 0 } } });
    provider.will(say('Yes.'));
    expect(await engine.run()).toEqual(IDLE);
  },
);

test('a cap lets a local model through, and a host that bills for as long as it does', async () => {
  const engine = await startEngine();
  await engine.user('update_model_settings', { chatCap: 5 });
  (await addProvider(engine, { preset: 'llamacpp' })).will(say('Yes.'));
  expect(await engine.send()).toEqual(IDLE);
  const router = await addProvider(engine, { preset: 'openrouter' });
  router.will([usage(2000, 1, { cost: 0.1 }), ...say('Yes.')], [usage(2000, 1), ...say('Yes.')]);
  expect([await engine.send(), await engine.send()]).toEqual([IDLE, IDLE]);
  expect(await engine.send()).toMatchObject({ reason: 'price_unknown' });
});

test('Retry sends a model’s corrected name, also as a fallback or for a role', async () => {
  const engine = await startEngine();
  const provider = await addProvider(engine, { model: 'gtp' });
  await engine.user('update_model_settings', { roleModels: { summary: provider.ref } });
  provider.will(refuse(404, 'The model gtp does not exist'), say('Yes.'));
  expect(await engine.send()).toMatchObject({ failure: { code: 'model_unknown' } });
  await engine.user('save_provider', {
    id: provider.ref.providerId,
    base_url: provider.baseUrl,
    models: ['gpt'],
  });
  await engine.user('resume_run', { chat_id: engine.chatId });
  await engine.run();
  expect(provider.requests.map(({ model }) => model)).toEqual(['gtp', 'gpt']);
  expect((await engine.db.settings.get('roleModels'))?.value).toMatchObject({ summary: { model: 'gpt' } });
});

test('a /compact that fails is an error, and changes nothing', async () => {
  const { model, send, user, run, chatId, steps } = await startEngine();
  model.always(say('Yes.'));
  for (const text of ['One', 'Two', 'Three']) await send(text);
  const before = await steps();
  model.onSideJob('summary', refuse(401, 'Bad key'));
  await user('compact_context', { chat_id: chatId });
  expect(await run()).toMatchObject({ status: 'failed', failure: { code: 'model_key' } });
  expect(await steps()).toEqual(before);
  expect(await send('Four')).toEqual(IDLE);
  expect(lastTexts(model)).toHaveLength(7);
});

test('a full chat is not trimmed over a wrong key, but waits for Retry', async () => {
  const engine = await startEngine();
  const provider = await addProvider(engine, { own: { contextWindow: 4000 } });
  provider.always(say('word '.repeat(1500)));
  provider.onSideJob('summary', refuse(401, 'Bad key'));
  await engine.send();
  expect(await engine.send()).toMatchObject({ failure: { code: 'model_key' } });
  expect((await engine.steps()).filter(({ entry }) => entry.kind === 'segment')).toHaveLength(1);
});

test('after a cut answer a message is sent with it, and Retry without it', async () => {
  const { model, send, user, run, chatId } = await startEngine();
  model.will([delta({ content: 'First try' })], [delta({ content: 'Step one is' })], say('done.'));
  await send('Explain');
  await user('resume_run', { chat_id: chatId });
  await run();
  expect(lastTexts(model)).toEqual(['Explain']);
  await send('Continue');
  expect(lastTexts(model)).toEqual(['Explain', 'Step one is', 'Continue']);
});

test('a Stop before the first word is marked, and the answer can be asked for again', async () => {
  const { model, send, user, run, chatId, steps } = await startEngine();
  model.will([never], say('Here.'));
  const running = send('Hello');
  await vi.waitUntil(() => model.requests.length, { timeout: 30_000 });
  await user('stop_run', { chat_id: chatId });
  await running;
  const { entry } = (await steps()).at(-1) ?? {};
  expect(entry).toMatchObject({ kind: 'assistant', ending: 'stopped', text: '' });
  await user('regenerate_answer', { chat_id: chatId, entry_id: entry?.id ?? '' });
  expect(await run()).toEqual(IDLE);
  expect(lastTexts(model)).toEqual(['Hello']);
});
