import { expect, onTestFinished, test } from 'vitest';
import type { WireFormat } from '@/core/models/records';
import { streamReply } from '@/core/models/stream';
import {
  delta,
  DONE,
  finish,
  never,
  say,
  startModelServer,
  type Answer,
} from '../../../support/model-server';
import { refuse, usage } from '../../../support/providers';

const API_KEY = 'sk-stream-0123456789';

async function receive(answer: Answer, format: WireFormat = 'chat-completions', stallSeconds = 60) {
  const server = await startModelServer({ format });
  onTestFinished(() => server.close());
  server.will(answer);
  const provider = { id: 'p', name: 'p', format, baseUrl: server.baseUrl, models: [], updatedAt: 0 };
  return streamReply(
    { provider, apiKey: API_KEY },
    {
      model: { providerId: 'p', model: 'm' },
      system: 's',
      tools: [],
      messages: [{ role: 'user', text: 'Hi' }],
    },
    {
      signal: new AbortController().signal,
      onProgress() {},
      stallSeconds,
      hideKeys: String,
      onSend: async () => {},
    },
  );
}

const part = (fields: object, name?: string, text?: string) =>
  delta({ tool_calls: [{ ...fields, function: { name, arguments: text } }] });
const content = (text: unknown) => delta({ content: text });
const END = [finish('tool_calls'), DONE];
const A = { name: 'a', arguments: '{"x":1}' };
const B = { name: 'b', arguments: '{"y":2}' };

test.each<[string, Answer, object]>([
  [
    'no index',
    [
      part({ id: '1' }, 'a', '{"x"'),
      part({ id: '2' }, 'b', '{"y"'),
      part({ id: '1' }, '', ':1}'),
      part({}, '', ':2}'),
      ...END,
    ],
    { calls: [A, B] },
  ],
  [
    'one index for several calls',
    [
      part({ index: 0, id: '1' }, 'a', '{"x"'),
      part({ index: 0, id: '2' }, 'b', B.arguments),
      part({ index: 0, id: '1' }, '', ':1}'),
      ...END,
    ],
    { calls: [A, B] },
  ],
  [
    'indexes with gaps',
    [part({ index: 3, id: '1' }, 'a', A.arguments), part({ index: 7, id: '2' }, 'b', B.arguments), ...END],
    { calls: [A, B] },
  ],
  [
    'empty ids, names and roles, and a late name',
    [
      delta({ role: '' }),
      part({ index: 0, id: '1' }, '', '{"x"'),
      part({ index: 0, id: null }, 'a'),
      part({ index: 0, id: '' }, '', ':1}'),
      ...END,
    ],
    { calls: [{ ...A, wireId: '1' }] },
  ],
  [
    'a last fragment under the next index',
    [part({ index: 0, id: '1' }, 'a', '{"x":1'), part({ index: 1 }, '', '}'), ...END],
    { calls: [A] },
  ],
  [
    'one id for several calls',
    [
      part({ index: 0, id: '1' }, 'a', A.arguments),
      part({ index: 1, id: '1' }, 'b', '{"y"'),
      part({ index: 1, id: '1' }, '', ':2}'),
      ...END,
    ],
    { calls: [A, B] },
  ],
  [
    'a whole call in one chunk, and stop as the reason',
    [part({ index: 0, id: '1' }, 'a', A.arguments), finish('stop'), DONE],
    { calls: [A], ending: 'complete' },
  ],
  [
    'arguments that parse before their end',
    [part({ index: 0, id: '1' }, 'a', '{}'), part({ index: 0 }, '', ' '), ...END],
    { calls: [{ arguments: '{} ' }] },
  ],
  [
    'chunks without choices',
    [{ id: '', choices: [], prompt_filter_results: [] }, content('ok'), finish('stop'), usage(9, 2), DONE],
    { text: 'ok', usage: { inputTokens: 9, outputTokens: 2 } },
  ],
  [
    'usage inside the choice',
    [content('ok'), { choices: [{ finish_reason: 'stop', usage: usage(9, 2, { cached_tokens: 4 }).usage }] }],
    { usage: { inputTokens: 9, cachedTokens: 4 } },
  ],
  [
    'usage under x_groq',
    [content('ok'), { ...finish('stop'), x_groq: usage(9, 2) }],
    { usage: { inputTokens: 9 } },
  ],
  [
    'DeepSeek’s cache hits',
    [...say('ok').slice(0, -1), usage(9, 2, { prompt_cache_hit_tokens: 5 })],
    { usage: { cachedTokens: 5 } },
  ],
  [
    'reasoning tokens outside the completion',
    [...say('ok').slice(0, -1), usage(9, 2, { total_tokens: 31 })],
    { usage: { outputTokens: 22 } },
  ],
  [
    'keep-alives, empty events and null',
    [Buffer.from(': ping\n\ndata:\n\n'), 'null', ...say('ok')],
    { text: 'ok', ending: 'complete' },
  ],
  [
    'a last event without its blank line',
    [content('ok'), Buffer.from(`data: ${JSON.stringify(finish('length'))}`)],
    { ending: 'length' },
  ],
  [
    'an error event after some text',
    [content('Half'), { error: { message: 'Failed', metadata: { raw: 'upstream broke' } } }],
    { text: 'Half', ending: 'cut', failure: { message: expect.stringContaining('upstream broke') } },
  ],
  ['a reason and no [DONE]', [content('ok'), finish('stop')], { ending: 'complete' }],
  ['[DONE], no reason, and an open connection', [content('ok'), DONE, never], { ending: 'complete' }],
  ['neither marker', [content('Step one is')], { text: 'Step one is', ending: 'cut' }],
  [
    'reasoning under two names',
    [delta({ reasoning: 'hm', reasoning_text: 'hm' }), ...say('ok')],
    { reasoning: 'hm' },
  ],
  [
    'content as parts',
    [
      content([{ type: 'thinking', thinking: [{ type: 'text', text: 'hm' }] }]),
      content([{ type: 'text', text: 'ok' }]),
      DONE,
    ],
    { reasoning: 'hm', text: 'ok' },
  ],
  [
    'a think tag later in the answer',
    say('Use `<think>a</think>`.'),
    { reasoning: '', text: 'Use `<think>a</think>`.' },
  ],
])('a stream with %s is read', async (_, answer, expected) => {
  expect(await receive(answer)).toMatchObject(expected);
});

test('a think tag is found when each character comes alone', async () => {
  const pieces = '<think>hmm</think>42'.split('').map(content);
  expect(await receive([...pieces, DONE])).toMatchObject({ reasoning: 'hmm', text: '42' });
});

test('a stalled stream ends, and keeps its text', async () => {
  const reply = await receive([content('So far'), never], 'chat-completions', 1);
  expect(reply).toMatchObject({ text: 'So far', ending: 'cut', failure: { code: 'model_stalled' } });
});

test.each<[string, Answer]>([
  ['model_org_refuses', refuse(401, 'CORS requests are not allowed for this Organization')],
  ['model_key', refuse(401, `Wrong key ${API_KEY}`)],
  ['model_key', { status: 400, body: [{ error: { message: 'API key not valid.' } }] }],
  ['model_billing', refuse(429, 'no credit', { code: 'insufficient_quota' })],
  ['model_billing', refuse(400, 'Your credit balance is too low')],
  ['model_billing', refuse(429, '余额不足', { code: '1113' })],
  ['model_billing', refuse(403, 'no', { type: 'exceeded_current_quota_error' })],
  ['model_billing', refuse(402, 'no')],
  ['model_allowance', refuse(413, 'Too large. See billing', { code: 'rate_limit_exceeded' })],
  ['model_rate', refuse(429, 'Rate limit: reduce the length of the messages')],
  ['model_busy', refuse(529, 'Overloaded')],
  ['model_busy', [{ error: { type: 'overloaded_error', message: 'Overloaded' } }]],
  ['model_busy', { status: 200, body: { error: { code: 502, message: 'Upstream' } } }],
  ['model_bad_call', refuse(400, 'Failed', { code: 'tool_use_failed' })],
  ['model_server_window', refuse(500, 'no user query found in messages')],
  [
    'model_needs_responses',
    refuse(
      400,
      'Function tools with reasoning_effort are not supported in /v1/chat/completions. Please use /v1/responses instead.',
    ),
  ],
  ['model_no_images', refuse(500, 'image input is not supported - hint: provide the mmproj')],
  ['model_unknown', refuse(404, 'The model `x` does not exist')],
  ['not_a_stream', { status: 200, type: 'text/html', body: '<html>' }],
  ...[
    'prompt is too long: 9 tokens > 8 maximum',
    'Your input exceeds the context window',
    'The input token count (9) exceeds the maximum',
    'This endpoint’s maximum context length is 8 tokens',
    'maximum prompt length is 8',
    'Please reduce the length of the messages',
    'too large for model with 8 maximum context length',
    'exceeded model token limit',
    'Prompt exceeds max length',
    'Range of input length should be [1, 8]',
    'the request exceeds the available context size',
    'tokens to keep is greater than the context length',
  ].map((message): [string, Answer] => ['model_overflow', refuse(400, message)]),
])('%s is told from %j', async (code, answer) => {
  const error = await receive(answer).catch((thrown) => thrown);
  expect(error.code).toBe(code);
  expect(JSON.stringify([error.message, error.details])).not.toContain(API_KEY);
});

test('a refused field is named', async () => {
  const body = { detail: [{ type: 'extra_forbidden', loc: ['body', 'store'] }] };
  await expect(receive({ status: 422, body })).rejects.toThrow('body.store: extra_forbidden');
});

test('the wait comes from the header, or else from the words', async () => {
  await expect(receive({ ...refuse(429, 'Slow'), headers: { 'retry-after': '7' } })).rejects.toMatchObject({
    details: { waitMs: 7000 },
  });
  await expect(receive(refuse(429, 'Please try again in 1m2.5s.'))).rejects.toMatchObject({
    details: { waitMs: 62_500 },
  });
});

test('Responses: a call that never ended is cut off, and unsealed reasoning is not kept', async () => {
  const reasoning = { type: 'reasoning', id: 'rs_1', summary: [] };
  const reply = await receive(
    [
      { type: 'response.output_item.done', item: reasoning },
      { type: 'response.output_item.added', item: { type: 'function_call', call_id: 'c', name: 'a' } },
      { type: 'response.completed', response: {} },
    ],
    'responses',
  );
  expect(reply.calls).toMatchObject([{ cutOff: true }]);
  expect(reply.replay).toEqual({});
});

test('Responses: sealed reasoning may come only at the end, and a failure is thrown', async () => {
  const item = { type: 'reasoning', id: 'rs_1', summary: [] };
  const completed = {
    type: 'response.completed',
    response: { output: [{ ...item, encrypted_content: 'E' }] },
  };
  const reply = await receive([{ type: 'response.output_item.done', item }, completed], 'responses');
  expect(reply.replay).toMatchObject({ bound: { items: [{ encrypted_content: 'E' }] } });
  const failed = { type: 'response.failed', response: { error: { code: 'server_error', message: 'Oops' } } };
  await expect(receive([failed], 'responses')).rejects.toMatchObject({ code: 'model_busy' });
});

test('Anthropic: cached tokens join the input, cut input stays cut, and unsigned thinking is not kept', async () => {
  const counts = { input_tokens: 5, cache_read_input_tokens: 90, cache_creation_input_tokens: 5 };
  const reply = await receive(
    [
      { type: 'message_start', message: { usage: counts } },
      {
        type: 'content_block_start',
        index: 0,
        content_block: { type: 'thinking', thinking: 'hm', signature: '' },
      },
      {
        type: 'content_block_start',
        index: 1,
        content_block: { type: 'tool_use', id: 't', name: 'a', input: {} },
      },
      {
        type: 'content_block_delta',
        index: 1,
        delta: { type: 'input_json_delta', partial_json: '{"x":1,"y' },
      },
      {
        type: 'message_delta',
        delta: { stop_reason: 'max_tokens' },
        usage: { input_tokens: null, output_tokens: 7 },
      },
    ],
    'anthropic',
  );
  expect(reply).toMatchObject({
    ending: 'length',
    replay: undefined,
    calls: [{ arguments: '{"x":1,"y' }],
    usage: { inputTokens: 100, cachedTokens: 90, outputTokens: 7 },
  });
});
