import { expect, test } from 'vitest';
import { startEngine } from '../../../support/engine';
import { call, delta, DONE, finish, say } from '../../../support/model-server';
import { addProvider, KEY } from '../../../support/providers';

const files = { 'a.md': 'A\n' };
const think = (text: string) => delta({ reasoning_content: text });
const read = call('read_file', { path: 'a.md' });
const readAs = (...ids: string[]) => [
  ...ids.map((id, index) =>
    delta({ tool_calls: [{ index, id, function: { name: 'list_directory', arguments: '' } }] }),
  ),
  finish('tool_calls'),
];

test('Gemini gets its signature back on the same call, and a placeholder on another model’s', async () => {
  const engine = await startEngine({ files });
  await engine.tool('read_file', { path: 'a.md' });
  const gemini = await addProvider(engine, { preset: 'gemini' });
  const extra = { google: { thought_signature: 'S1' } };
  const pieces = [
    { id: 'g1', function: { name: 'read_file', arguments: '{"path":' } },
    { function: { arguments: '"a.md"}' } },
    { extra_content: extra },
  ];
  gemini.will([...pieces.map((piece) => delta({ tool_calls: [piece] })), finish('stop')], say('Done.'));
  await engine.send();
  expect(gemini.requests[1]?.messages.flatMap((message) => message.tool_calls ?? [])).toMatchObject([
    { extra_content: { google: { thought_signature: 'skip_thought_signature_validator' } } },
    { id: 'g1', extra_content: extra },
  ]);
});

test('reasoning goes back to DeepSeek on every message, and never to Groq', async () => {
  const engine = await startEngine({ files });
  const deepseek = await addProvider(engine, { preset: 'deepseek' });
  deepseek.will([think('look '), think('first'), ...read], say('One.'), say('Three.'));
  await engine.send();
  const groq = await addProvider(engine, { preset: 'groq' });
  groq.will([think('mine'), ...read], say('Two.'));
  await engine.send();
  expect(groq.bodies.join()).not.toMatch(/reasoning_content|look first/);
  await deepseek.use();
  await engine.send();
  const answers = deepseek.requests[2]?.messages.filter(({ role }) => role === 'assistant');
  expect(answers?.map((message) => message.reasoning_content)).toEqual(['look first', '', '', '']);
});

test('foreign ids become legal, distinct and stable, and empty arguments go back as {}', async () => {
  const engine = await startEngine({ files });
  engine.model.will(readAs('functions.read:0', 'a.b', 'a:b', ''), say('Done.'));
  await engine.send();
  expect(engine.model.requests[1]?.messages[2]?.tool_calls?.[0]?.function.arguments).toBe('{}');
  expect(engine.model.results()).toEqual(Array(4).fill(expect.stringContaining('a.md')));
  const claude = await addProvider(engine, { format: 'anthropic' });
  claude.always(say('Yes.'));
  await engine.send();
  await engine.send();
  expect(claude.sent(1).messages.slice(0, 5)).toEqual(claude.sent(0).messages);
});

test('Mistral gets short ids, thinking as parts, no unknown field, and no user message after a result', async () => {
  const engine = await startEngine({ files });
  const mistral = await addProvider(engine, {
    preset: 'mistral',
    legalId: /^[a-z\d]{9}$/i,
    own: { maxOutput: 500 },
  });
  mistral.will(async () => {
    await engine.user('send_message', { chat_id: engine.chatId, text: 'Also this', steer: true });
    return [delta({ content: [{ type: 'thinking', thinking: [{ type: 'text', text: 'hm' }] }] }), ...read];
  }, say('Done.'));
  await engine.send();
  const { messages, ...fields } = mistral.sent();
  expect(Object.keys(fields)).toEqual(['model', 'stream', 'max_tokens', 'tools']);
  expect(messages.slice(2)).toMatchObject([
    { content: [{ type: 'thinking' }] },
    { role: 'tool' },
    { role: 'assistant' },
    { role: 'user', content: 'Also this' },
  ]);
});

test('Kimi gets numbered ids, and Z.ai streams its tools', async () => {
  const engine = await startEngine({ files });
  const kimi = await addProvider(engine, { preset: 'moonshot', legalId: /^functions\.\w+:\d+$/ });
  kimi.will(read, read, say('Done.'));
  await engine.send();
  expect(kimi.sent().messages.at(-1).tool_call_id).toBe('functions.read_file:1');
  const zai = await addProvider(engine, { preset: 'zai' });
  zai.will(say('Yes.'));
  await engine.send();
  expect(zai.sent().tool_stream).toBe(true);
});

test('OpenRouter gets its reasoning details joined, and Claude’s cache marks', async () => {
  const engine = await startEngine({ files });
  const router = await addProvider(engine, { preset: 'openrouter', model: 'anthropic/x' });
  const text = { type: 'reasoning.text', format: 'anthropic-claude-v1', index: 0 };
  const sealed = { type: 'reasoning.encrypted', id: 'e', data: 'D' };
  const details = [
    { ...text, text: 'a' },
    { ...text, text: 'b', signature: 'S' },
    sealed,
    sealed,
    { ...text, index: 2, text: 'unsigned' },
  ];
  router.will([...details.map((detail) => delta({ reasoning_details: [detail] })), ...read], say('Done.'));
  await engine.send();
  const { messages } = router.sent();
  expect(messages[2].reasoning_details).toEqual([{ ...text, text: 'ab', signature: 'S' }, sealed]);
  expect(messages[3].content).toMatchObject([{ cache_control: { type: 'ephemeral' } }]);
});

test.each([
  ['anthropic', /"thinking":"plan","signature":"[^"]+"},{"type":"redacted_thinking"/, /"cache_control"/],
  [
    'responses',
    /"encrypted_content":"[^"]+".*"phase":"commentary".*"id":"fc_3","status":"completed"/,
    /"prompt_cache_key"/,
  ],
] as const)(
  '%s gets signed reasoning back, in a fork too, and none after a compaction',
  async (format, signed, cached) => {
    const engine = await startEngine({ files });
    const provider = await addProvider(engine, { format });
    provider.onSideJob('summary', say('Summary.'));
    provider.will([think('plan'), delta({ content: 'Looking.' }), ...read]);
    provider.always([think('more'), ...say('Done.')]);
    await engine.send();
    expect(provider.bodies[1]).toMatch(signed);
    expect(provider.bodies[1]).toMatch(cached);
    await engine.send('In the fork', await engine.user('fork_chat', { chat_id: engine.chatId }));
    expect(provider.bodies[2]).toMatch(signed);
    await engine.user('compact_context', { chat_id: engine.chatId });
    expect(await engine.send()).toEqual({ status: 'idle' });
    expect(provider.bodies[3]).not.toMatch(/"signature"|"encrypted_content"/);
    expect(provider.sideRequests.summary[0]?.messages[1]?.content).toContain('Agent calls read_file');
  },
);

test.each([
  [{}, { reasoning_effort: 'low' }],
  [{ preset: 'deepseek' }, { thinking: { type: 'enabled' } }],
  [{ preset: 'qwen' }, { enable_thinking: true }],
  [{ preset: 'openrouter' }, { reasoning: { effort: 'low' } }],
  [{ preset: 'azure', format: 'responses' }, { reasoning: { effort: 'low' } }],
  [
    { preset: 'anthropic', format: 'anthropic' },
    {
      output_config: { effort: 'low' },
      tools: expect.arrayContaining([expect.objectContaining({ eager_input_streaming: true })]),
    },
  ],
] as const)('%j is asked for effort in its own way', async (options, fields) => {
  const engine = await startEngine();
  const provider = await addProvider(engine, options);
  await engine.user('update_chat', { chat_id: engine.chatId, effort: 'low' });
  provider.will(say('Yes.'));
  await engine.send();
  expect(provider.sent()).toMatchObject(fields);
  expect(Object.values(provider.headers[0] ?? {}).join()).toContain(KEY);
});

test('arguments that are cut off never run, whatever the finish reason says', async () => {
  const engine = await startEngine({ files, mode: 'auto' });
  const cut = delta({
    tool_calls: [
      { index: 0, id: 'c', function: { name: 'write_file', arguments: '{"path":"a.md","content":"ha' } },
    ],
  });
  engine.model.will([cut, finish('stop'), DONE], [cut], say('Sorry.'));
  await engine.send();
  expect(engine.model.results()).toEqual([
    expect.stringContaining('not a valid JSON'),
    expect.stringContaining('cut off'),
  ]);
  expect(engine.folder.snapshot()).toEqual(files);
});
