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

test.each([
  ['The limit\nis **100** MB.', 'the limit is 100 MB', true],
  ['It’s the “main” branch', 'It\'s the "main" branch', true],
  ['退款申请必须在\n14 天内提交，逾期不退。', '必须在14天内提交,逾期不退', true],
  ['Call f(a[0]) + \\_b ^ c/d now', 'f(a[0]) + _b ^ c/d now', true],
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
  await user('add_source', { base_id: baseId, name: 'handbook.md', content: 'Backups are off.' });
  expect(await stateOf(first.ref, 'run every night')).toBe('changed');
  await user('delete_source', { id: sourceId });
  expect(await stateOf(second.ref)).toBe('changed');
  await user('review_knowledge', { ids: [second.id], status: 'rejected' });
  expect(await stateOf(second.ref)).toBe('unverified');
});

test('an embedding model finds a passage by meaning, and words still work when it is down', async () => {
  const { user, db, runtime, baseId, model, told, tool } = await start();
  const server = await listen(async (request, response) => {
    const { input } = (await json(request)) as { input: string[] };
    const data = input.map((text, index) => ({
      index,
      embedding: /退款|money back/.test(text) ? [2, 0] : [0, 3],
    }));
    response.end(JSON.stringify({ data }));
  });
  onTestFinished(() => server.close());
  await db.providers.add({
    id: 'e',
    name: 'E',
    format: 'chat-completions',
    baseUrl: server.origin,
    models: [],
    updatedAt: 0,
  });
  await user('update_knowledge_base', { id: baseId, embedding_model: { providerId: 'e', model: 'embed' } });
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
