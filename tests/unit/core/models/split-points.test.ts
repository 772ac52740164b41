import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import type { WireFormat } from '@/core/models/records';
import { streamReply } from '@/core/models/stream';
import { delta, DONE, finish } from '../../../support/model-server';
import { FORMATS } from '../../../support/wire-formats';

afterEach(() => void vi.unstubAllGlobals().restoreAllMocks());

/** Not through a socket, which would join and split the chunks as it pleases. */
function receive(format: WireFormat, chunks: Uint8Array[]) {
  const body = new ReadableStream({
    start(controller) {
      for (const chunk of chunks) controller.enqueue(chunk);
      controller.close();
    },
  });
  vi.stubGlobal(
    'fetch',
    async () => new Response(body, { headers: { 'content-type': 'text/event-stream' } }),
  );
  const provider = { id: 'p', name: 'p', format, baseUrl: 'http://127.0.0.1/v1', models: [], updatedAt: 0 };
  return streamReply(
    { provider, apiKey: '' },
    {
      model: { providerId: 'p', model: 'm' },
      system: 's',
      tools: [],
      messages: [{ role: 'user', text: 'Hi' }],
    },
    {
      signal: new AbortController().signal,
      onProgress() {},
      stallSeconds: 60,
      hideKeys: String,
      onSend: async () => {},
    },
  );
}

const words = fc
  .array(fc.constantFrom('a', '好', '😀', '\n\n', '"', '\\', 'data: [DONE]', '<', '}'), { maxLength: 4 })
  .map((parts) => `x${parts.join('')}x`);
const replies = fc.record({
  reasoning: words,
  text: words,
  calls: fc.array(
    words.map((value) => ({ name: 'read', arguments: JSON.stringify({ value }) })),
    { minLength: 1, maxLength: 2 },
  ),
});
type Wanted = typeof replies extends fc.Arbitrary<infer Value> ? Value : never;

function eventsOf(format: WireFormat, { reasoning, text, calls }: Wanted) {
  const pieces = [
    delta({ reasoning_content: reasoning }),
    delta({ content: text }),
    ...calls.map((called, index) => delta({ tool_calls: [{ index, id: `c${index}`, function: called }] })),
    finish('tool_calls'),
    DONE,
  ];
  return FORMATS[format]().write(pieces, {});
}

const bytesOf = (events: unknown[], end = '\n') =>
  Buffer.from(
    events.map((event) => `data: ${event === DONE ? DONE : JSON.stringify(event)}${end}${end}`).join(''),
  );

/** One event as two, with its text cut at `at`. The cut can fall inside a surrogate pair or an escape. */
function halved(event: object, at: number) {
  const json = JSON.stringify(event);
  if (!json.includes('delta')) return [event];
  const FIELDS = ['content', 'reasoning_content', 'arguments', 'text', 'thinking', 'partial_json', 'delta'];
  const half = (isFirst: boolean) =>
    JSON.parse(json, (field, value) => {
      if (typeof value !== 'string') return value;
      if (FIELDS.includes(field)) return isFirst ? value.slice(0, at) : value.slice(at);
      return !isFirst && (field === 'id' || field === 'name') ? undefined : value;
    });
  return JSON.stringify(half(true)) === json ? [event] : [half(true), half(false)];
}

describe.each(['chat-completions', 'responses', 'anthropic'] as const)('%s', (format) => {
  test('a reply is the same wherever its bytes are split, under any line ending', async () => {
    for (const [index, wanted] of fc.sample(replies, { seed: 6, numRuns: 2 }).entries()) {
      const bytes = bytesOf(eventsOf(format, wanted), ['\n', '\r\n'][index]);
      const whole = await receive(format, [bytes]);
      expect(whole).toMatchObject({ ...wanted, ending: 'complete' });
      expect(
        await receive(
          format,
          [...bytes].map((byte) => Uint8Array.of(byte)),
        ),
      ).toEqual(whole);
      if (index === 0) continue;
      for (let at = 1; at < bytes.length; at++)
        expect(await receive(format, [bytes.subarray(0, at), bytes.subarray(at)]), `at ${at}`).toEqual(whole);
    }
  });

  test('a reply is the same wherever its deltas are split', async () => {
    const property = fc.asyncProperty(replies, async (wanted) => {
      const events = eventsOf(format, wanted);
      for (let at = 0; at < Math.max(...wanted.calls.map((call) => call.arguments.length), 20); at++) {
        const split = events.flatMap((event) => halved(event, at));
        expect(await receive(format, [bytesOf(split)]), `at ${at}`).toMatchObject(wanted);
      }
    });
    await fc.assert(property, { seed: 7, numRuns: 6 });
  });

  test('a stream that ends at any byte keeps a start of its text, and never passes for a whole reply', async () => {
    // The SDK logs each half of an event that it cannot parse.
    vi.spyOn(console, 'error').mockImplementation(() => {});
    const [wanted] = fc.sample(replies, { seed: 8, numRuns: 1 });
    const bytes = bytesOf(eventsOf(format, wanted));
    for (let at = 1; at < bytes.length; at++) {
      const reply = await receive(format, [bytes.subarray(0, at)]).catch((error) => {
        expect(error.code, `at ${at}`).toMatch(/^model_/);
      });
      if (reply?.ending === 'complete') expect(reply, `at ${at}`).toMatchObject(wanted);
      else expect(wanted.text.startsWith(reply?.text ?? ''), `at ${at}`).toBe(true);
    }
  });
});

test('a think tag is found at every pair of split points', async () => {
  const text = '<think>a<b</think>4<think>2';
  for (let first = 0; first < text.length; first++) {
    for (let second = first; second < text.length; second++) {
      const parts = [text.slice(0, first), text.slice(first, second), text.slice(second)];
      const events = [...parts.map((content) => delta({ content })), finish('stop'), DONE];
      const reply = await receive('chat-completions', [bytesOf(events)]);
      expect(reply, parts.join('|')).toMatchObject({ reasoning: 'a<b', text: '4<think>2' });
    }
  }
});
