// Before Dexie loads, or its live queries stay silent.
import 'fake-indexeddb/auto';
import { json } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { checkCitation } from '@/features/knowledge/citations';
import { progressOf } from '@/features/knowledge/contract';
import { runJobs } from '@/features/knowledge/engine/jobs';
import { cut } from '@/features/knowledge/engine/spans';
import { findQuote } from '@/features/knowledge/quotes';
import { citationAt, linkCitations } from '@/features/knowledge/ui/citation-links';
import { startEngine } from '../../support/engine';
import { listen } from '../../support/http';
import { entry, FACTS, HANDBOOK, honest, writes } from '../../support/knowledge';
import { never, say } from '../../support/model-server';

const EMBEDDER = { providerId: 'e', model: 'embed' };

async function start(text = HANDBOOK) {
  const engine = await startEngine();
  const { user, db, runtime, model } = engine;
  const baseId = await user('create_knowledge_base', { name: 'Ops' });
  const sourceId = await user('add_source', { base_id: baseId, name: 'handbook.md', content: text });
  const job = async () => (await db.knowledgeJobs.toArray())[0] ?? expect.unreachable();
  const entries = () => db.knowledge.toArray();
  async function compile() {
    await user('start_knowledge_job', { source_id: sourceId });
    await runJobs(runtime);
    return job();
  }
  async function approveAll() {
    model.always(honest);
    await compile();
    await user('review_knowledge', { ids: (await entries()).map(({ id }) => id), status: 'approved' });
    model.always(say('Fine.'));
    return entries();
  }
  /** The last thing that the model reads when it is sent `message`. */
  async function told(message: string) {
    await engine.send(message);
    return model.requests.at(-1)?.messages.at(-1)?.content ?? '';
  }
  return { ...engine, baseId, sourceId, job, entries, compile, approveAll, told };
}

/** Has the base use a model that knows two meanings, and that says of each request that it took a million tokens. */
async function addEmbeddings({ user, db, baseId }, { preset = '', usage = {} } = {}) {
  const requests = [];
  const server = await listen(async (request, response) => {
    const { input } = (await json(request)) as { input: string[] };
    requests.push(input);
    const data = input.map((text, index) => ({
      index,
      embedding: /退款|money back/.test(text) ? [2, 0] : [0, 3],
    }));
    response.end(JSON.stringify({ data, usage: { prompt_tokens: 1e6, ...usage } }));
  });
  onTestFinished(() => server.close());
  const provider = { id: 'e', name: 'E', format: 'chat-completions', baseUrl: server.origin, preset };
  await db.providers.add({ ...provider, models: [], updatedAt: 0 });
  await user('update_knowledge_base', { id: baseId, embedding_model: EMBEDDER });
  return { requests, close: () => server.close() };
}

test.each([
  ['The limit\nis **100** MB.', 'the limit is 100 MB', true],
  ['It’s the “main” branch', 'It\'s the "main" branch', true],
  ['退款申请必须在\n14 天内提交，逾期不退。', '必须在14天内提交,逾期不退', true],
  ['Call f(a[0]) + \\_b ^ c/d now', 'f(a[0]) + _b ^ c/d now', true],
  ['Breaking it needs a _major_ version.', 'needs a major version', true],
  ['Breaking it needs a _major_ version.', 'a _major_ version', true],
  ['Breaking it needs a major version.', 'needs a *major* version', true],
  ['It needs a ***very*** __major__ *one*.', 'needs a very major one.', true],
  ['Read [the guide](https://x.test/a_b) first.', 'Read the guide first', true],
  ['Read [the guide](https://x.test/a_b) first.', '[the guide](https://x.test/a_b) first', true],
  ['> Never deploy\n> on a Friday.', 'Never deploy on a Friday', true],
  ['这是*重大*版本变更。', '这是重大版本', true],
  ['Set max_size to 2*3 or a * b.', 'Set max_size to 2*3 or a * b', true],
  ['Call __init__ or _private first.', 'Call __init__ or _private', true],
  ['Set max_size to six.', 'Set maxsize to six', false],
  ['The result is 2*3 or 2**3.', 'The result is 23', false],
  ['The result is 2**3.', 'The result is 23', false],
  ['The size is > 10 MB.', 'The size is 10 MB', false],
  ['The limit is 100 MB.', 'The limit is 10', false],
  ['The limit is 1.5 GB.', 'The limit is 1', false],
  ['It is unsafe to retry.', 'safe to retry', false],
  ["Guests here can't delete.", 'Guests here can', false],
  ['We are not able to pay.', 'We are notable to pay', false],
  ['The limit is 100 MB.', 'The limit … MB.', false],
  ['The limit is 100 MB.', 'limit', false],
])('in %j, the quote %j is found: %s', (text, quote, found) => {
  expect(findQuote(text, quote) !== null).toBe(found);
});

test('segments cover any text whole, within their size and with no character split', () => {
  const text = fc.string({
    unit: fc.constantFrom('a', '字', '😀', ' ', '\n', '#', '。'),
    maxLength: 400,
    size: 'max',
  });
  fc.assert(
    fc.property(text, fc.integer({ min: 8, max: 60 }), (whole, size) => {
      const parts = cut(whole, size).map(({ start: from, end }) => whole.slice(from, end));
      expect(parts.join('')).toBe(whole);
      expect(parts.filter((part) => part.length > size || !part.isWellFormed())).toEqual([]);
    }),
    { seed: 6 },
  );
});

test('a citation becomes a link that keeps its quote, but not in code or a wiki link', () => {
  const [, href = ''] = /<(.*)>/.exec(linkCitations('So [[K0123abcd: "a[0] (b) | *c*"]].')) ?? [];
  expect(citationAt(href)).toEqual({ cited: 'K0123abcd', quote: 'a[0] (b) | *c*' });
  expect(linkCitations('`[[K0123abcd: x]]` [[Sales]]')).toBe('`[[K0123abcd: x]]` [[Sales]]');
});

test('adding calls no model, and compiling gives drafts that the agent is not told of', async () => {
  const { model, compile, entries, told } = await start();
  expect(model.requests).toEqual([]);
  model.always(honest);
  expect(progressOf(await compile())).toBe(1);
  expect(model.requests).toHaveLength(4);
  expect(model.requests[0]?.messages.at(-1)?.content).toContain(HANDBOOK.trim());
  expect(await entries()).toMatchObject(FACTS.map((quote) => ({ status: 'draft', evidence: [{ quote }] })));
  expect(await told('When do backups run?')).toBe('When do backups run?');
});

test('an invented quote gets no entry, and its segment three tries', async () => {
  const { model, compile, entries } = await start(FACTS[0]);
  model.will(say('Notes.'));
  model.always(
    writes(
      entry('Real', 'backups run every night'),
      entry('Half', FACTS[0] ?? '', 'Backups are kept for ever.'),
      entry('Bare'),
    ),
  );
  const job = await compile();
  expect(job).toMatchObject({ state: 'done', calls: 4, segments: [{ state: 'failed', tries: 3 }] });
  expect(progressOf(job)).toBe(0);
  expect(model.requests[2]?.messages.at(-1)?.content).toContain('kept for ever');
  expect(await entries()).toMatchObject([
    { title: 'Real', evidence: [{ quote: 'Backups run every night' }] },
  ]);
});

test('a model that never answers in JSON stops at the budget, and Retry goes on', async () => {
  const { model, compile } = await start();
  model.always(say('Sure!'));
  expect(await compile()).toMatchObject({ state: 'failed', failure: { code: 'knowledge_budget' } });
  expect(model.requests).toHaveLength(8);
  model.always(honest);
  expect(progressOf(await compile())).toBe(1);
  expect(model.requests).toHaveLength(11);
});

test('Cancel ends the call under way, and Retry repeats no finished one', async () => {
  const { model, compile, user, job, entries } = await start();
  model.will(honest, honest, [never]);
  const running = compile();
  await vi.waitUntil(() => model.requests.length === 3, 30_000);
  await user('cancel_knowledge_job', { id: (await job()).id });
  expect(await running).toMatchObject({ state: 'cancelled' });
  await vi.waitUntil(() => model.openStreams() === 0, 30_000);
  expect(await entries()).toHaveLength(1);
  model.will(honest, honest);
  expect(progressOf(await compile())).toBe(1);
  expect(await entries()).toHaveLength(3);
});

test('approved entries join a message once, in English and Chinese, within budget and scope', async () => {
  const { approveAll, told, user, db, baseId, tool, chatId } = await start();
  const [backups] = await approveAll();
  expect(await told('What is the weather like?')).toBe('What is the weather like?');
  const note = await told('When does the backup run?');
  expect(note).toContain(`[${backups?.ref}] Backups`);
  expect(note).not.toContain('Uploads');
  expect(await told('And the backups again?')).toBe('And the backups again?');
  expect(await told('怎么申请退款？')).toContain(FACTS[2]);
  expect(await db.knowledgeEvents.where({ entryId: backups?.id }).toArray()).toContainEqual(
    expect.objectContaining({ kind: 'used', chatId }),
  );

  await user('set_knowledge_budget', { tokens: 60 });
  expect(await told('Upload limit?')).toBe('Upload limit?');
  expect(await tool('search_knowledge', { query: 'uploading' })).toContain(FACTS[1]);
  await user('update_knowledge_base', { id: baseId, project_id: 'another' });
  expect(await tool('search_knowledge', { query: 'uploading' })).toContain('Nothing');
});

test('a citation holds only for words of the source, through a merge, until the source changes', async () => {
  const { approveAll, db, user, baseId, sourceId } = await start();
  const [first, second] = await approveAll();
  if (!first || !second) return expect.unreachable();
  const stateOf = async (ref: string, quote = '') => (await checkCitation(db, ref, quote)).state;
  expect(await stateOf(first.ref, 'run every night')).toBe('verified');
  expect(await stateOf(first.ref, 'run every morning')).toBe('unverified');
  expect(await stateOf(first.ref, first.body)).toBe('unverified');
  expect(await stateOf('K00000000', 'run every night')).toBe('unverified');

  await user('merge_knowledge', { id: first.id, into: second.id, wording: second });
  expect(await stateOf(first.ref, 'run every night')).toBe('verified');
  await user('add_source', {
    base_id: baseId,
    name: 'handbook.md',
    content: 'Backups are off.',
    if_taken: 'replace',
  });
  expect(await stateOf(first.ref, 'run every night')).toBe('changed');
  await user('delete_source', { id: sourceId });
  expect(await stateOf(second.ref)).toBe('changed');
  await user('review_knowledge', { ids: [second.id], status: 'rejected' });
  expect(await stateOf(second.ref)).toBe('unverified');
});

test('an embedding model finds a passage by meaning, and words still work when it is down', async () => {
  const { user, db, runtime, baseId, model, told, tool } = await start();
  const server = await addEmbeddings({ user, db, baseId });
  await runJobs(runtime);
  model.always(say('Fine.'));
  const note = await told('Can I get my money back?');
  expect(note).toContain(FACTS[2]);
  expect(await checkCitation(db, /\[(S\w{8})\]/.exec(note)?.[1] ?? '', '必须在十四天内提交')).toMatchObject({
    state: 'verified',
  });
  server.close();
  expect(await tool('search_knowledge', { query: 'upload' })).toMatch(/100 MB[^]*by words only/);
});

test('knowledge from a chat is checked against what was said there', async () => {
  const { model, send, user, baseId, chatId, runtime, entries } = await start();
  model.will(
    say('Noted.'),
    say('A chat.'),
    writes(entry('Deploys', 'deploy on Tuesdays'), entry('Lie', 'deploy on Fridays')),
    writes(),
  );
  await send('We only deploy on Tuesdays.');
  await user('extract_knowledge', { base_id: baseId, chat_id: chatId });
  await runJobs(runtime);
  expect(await entries()).toMatchObject([{ title: 'Deploys', status: 'draft' }]);
});

test('the longest quote is found, in a source full of marks', () => {
  const words = Array.from({ length: 190 }, (_, index) => `w${index}`);
  const text = `${'*_ '.repeat(50_000)}${words.map((word) => `_${word}_`).join(' ')}`;
  expect(findQuote(text, words.join(' '))).toEqual({ start: 150_000, end: text.length });
});

test('another file of a source’s name is refused until the user chooses, and the same file is not', async () => {
  const { user, db, baseId } = await start();
  const add = (text: string, more = {}) =>
    user('add_source', { base_id: baseId, name: 'a.md', content: new TextEncoder().encode(text), ...more });
  const id = await add('First.');
  expect(await add('First.')).toBe(id);
  await expect(add('Second.')).rejects.toMatchObject({ code: 'source_exists' });
  await expect(add('', { content: 'Typed.' })).rejects.toMatchObject({ code: 'source_exists' });
  await add('Second.', { if_taken: 'keep_both' });
  await add('Third.', { if_taken: 'keep_both' });
  expect(await add('Fourth.', { if_taken: 'replace' })).toBe(id);
  expect((await db.sources.toArray()).slice(1).map(({ name, text }) => `${name} ${text}`)).toEqual([
    'a.md Fourth.',
    'a (2).md Second.',
    'a (3).md Third.',
  ]);
});

test('an entry whose quote has left its source does not go to the model, until the user keeps it', async () => {
  const { approveAll, told, tool, user, baseId } = await start();
  const [backups] = await approveAll();
  const replace = (content: string) =>
    user('add_source', { base_id: baseId, name: 'handbook.md', content, if_taken: 'replace' });
  await replace(`Backups are off. ${FACTS[1]}`);
  expect(await told('When do backups run?')).toBe('When do backups run?');
  expect(await tool('search_knowledge', { query: 'backups' })).toContain('Nothing');
  expect(await tool('search_knowledge', { query: 'upload' })).toContain(FACTS[1]);
  expect(await tool('list_knowledge', { base_id: baseId })).toMatch(
    /Backups.*\n\[Out of date[^]*Uploads.*\nAbout/,
  );
  await user('keep_knowledge', { id: backups.id });
  expect(await tool('search_knowledge', { query: 'backups' })).toContain(FACTS[0]);
  await replace('Backups are weekly.');
  expect(await tool('search_knowledge', { query: 'backups' })).toContain('Nothing');
});

test('a compile that gave nothing can be made again', async () => {
  const { model, compile, entries, user, sourceId, runtime } = await start();
  model.always(writes());
  expect(await compile()).toMatchObject({ state: 'done' });
  model.always(honest);
  await user('start_knowledge_job', { source_id: sourceId, again: true });
  await runJobs(runtime);
  expect(await entries()).toHaveLength(3);
});

test('under a cap, an embedding model is not called until its price is known, and then counts', async () => {
  const engine = await start(FACTS[2]);
  const { user, db, runtime, model, told, job, sourceId, chatId, send } = engine;
  const { requests } = await addEmbeddings(engine);
  const [{ id: providerId }] = await db.providers.toArray();
  await user('save_model', {
    model: { providerId, model: 'scripted' },
    own: { prices: { input: 0, output: 0 } },
  });
  await user('update_model_settings', { dayCap: 10 });
  await runJobs(runtime);
  expect(await job()).toMatchObject({
    state: 'failed',
    failure: { code: 'price_unknown', details: EMBEDDER },
  });
  expect(requests).toEqual([]);

  await user('set_embedding_price', { model: EMBEDDER, price: 2 });
  await user('start_knowledge_job', { source_id: sourceId, kind: 'index' });
  await runJobs(runtime);
  expect(await db.usage.toArray()).toMatchObject([{ cost: 2 }]);

  // A chat's own cap is enough, and its searches count towards it.
  await user('update_model_settings', { dayCap: 0, chatCap: 1 });
  await user('set_embedding_price', { model: EMBEDDER, price: null });
  model.always(say('Fine.'));
  expect(await told('Can I get my money back?')).toContain('by words only');
  expect(requests).toHaveLength(1);
  await user('set_embedding_price', { model: EMBEDDER, price: 2 });
  expect(await send('My money back?')).toMatchObject({ status: 'paused', reason: 'chat_cap' });
  expect(await db.usage.toCollection().last()).toMatchObject({ rootChatId: chatId, cost: 2 });
});

test.each([
  [{ cost: 6 }, 2, 'day_cap'],
  [{}, 1, 'price_unknown'],
])('a host that states costs answers %j, and gets %i requests under a cap', async (usage, count, code) => {
  const engine = await start('Some filler text. '.repeat(2000));
  const { requests } = await addEmbeddings(engine, { preset: 'openrouter', usage });
  await engine.user('update_model_settings', { dayCap: 10 });
  await runJobs(engine.runtime);
  expect([requests.length, (await engine.job()).failure?.code]).toEqual([count, code]);
});
