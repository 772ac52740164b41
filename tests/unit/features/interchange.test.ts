import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { startEngine } from '../../support/engine';
import { call, say } from '../../support/model-server';

const TIME = '2025-03-04T05:06:07.000Z';
const jsonl = (lines: object[]) =>
  lines.map((line) => `${JSON.stringify({ timestamp: TIME, ...line })}\n`).join('');

function gptNode(parent: string | null, role: string, content: object, more = {}) {
  return {
    parent,
    message: { author: { role }, create_time: 1741064767.5, content, recipient: 'all', ...more },
  };
}
const gptText = (...parts: unknown[]) => ({ content_type: 'text', parts });

const CHATGPT = JSON.stringify([
  {
    conversation_id: 'one',
    title: 'Counting',
    current_node: 'answer',
    mapping: {
      answer: gptNode('output', 'assistant', gptText('Three\uE200cite\uE202turn0\uE201')),
      root: { parent: null, message: null },
      system: gptNode('root', 'system', gptText('')),
      ask: gptNode('system', 'user', gptText({ content_type: 'image_asset_pointer' }, 'How many?')),
      other: gptNode('ask', 'assistant', gptText('Other branch')),
      thought: gptNode('ask', 'assistant', {
        content_type: 'thoughts',
        thoughts: [{ content: 'Count them' }],
      }),
      code: gptNode('thought', 'assistant', { content_type: 'code', text: 'len(x)' }, { recipient: 'count' }),
      output: gptNode('code', 'tool', { content_type: 'execution_output', text: '3' }),
    },
  },
]);

const CLAUDE = JSON.stringify([
  {
    uuid: 'one',
    name: 'Counting',
    chat_messages: [
      {
        uuid: 'ask',
        sender: 'human',
        text: 'How many?',
        content: [],
        created_at: TIME,
        files: [{ file_name: 'a.png' }],
      },
      {
        uuid: 'other',
        parent_message_uuid: 'ask',
        sender: 'assistant',
        content: [{ type: 'text', text: 'Other branch' }],
      },
      {
        uuid: 'answer',
        parent_message_uuid: 'ask',
        sender: 'assistant',
        content: [
          { type: 'thinking', thinking: 'Count them' },
          { type: 'tool_use', name: 'count', input: { input: 'len(x)' } },
          { type: 'tool_result', name: 'count', content: [{ type: 'text', text: '3' }] },
          { type: 'text', text: 'Three' },
        ],
      },
    ],
  },
]);

function codeLine(uuid: string, parentUuid: string | null, type: string, content: unknown, id?: string) {
  return { uuid, parentUuid, type, sessionId: 'one', message: { id, role: type, content } };
}

const CLAUDE_CODE = jsonl([
  { type: 'summary', summary: 'Counting', leafUuid: 'answer' },
  { type: 'file-history-snapshot', messageId: 'ask' },
  codeLine('ask', null, 'user', [{ type: 'text', text: 'How many?' }, { type: 'image' }]),
  codeLine('other', 'ask', 'assistant', [{ type: 'text', text: 'Other branch' }], 'm0'),
  codeLine('thought', 'ask', 'assistant', [{ type: 'thinking', thinking: 'Count them' }], 'm1'),
  codeLine(
    'use',
    'thought',
    'assistant',
    [{ type: 'tool_use', id: 't', name: 'count', input: { input: 'len(x)' } }],
    'm1',
  ),
  codeLine('result', 'use', 'user', [{ type: 'tool_result', tool_use_id: 't', content: '3' }]),
  { type: 'system', uuid: 'boundary', parentUuid: null, logicalParentUuid: 'result' },
  codeLine('answer', 'boundary', 'assistant', [{ type: 'text', text: 'Three' }], 'm2'),
]);

const item = (payload: object) => ({ type: 'response_item', payload });
const spoken = (role: string, text: string, ...more: object[]) =>
  item({ type: 'message', role, content: [{ type: 'input_text', text }, ...more] });

const CODEX = jsonl([
  { type: 'session_meta', payload: { id: 'one' } },
  spoken('user', '<environment_context>cwd</environment_context>'),
  spoken('user', 'Other branch'),
  { type: 'event_msg', payload: { type: 'thread_rolled_back', num_turns: 1 } },
  spoken('user', 'How many?', { type: 'input_image' }),
  { type: 'event_msg', payload: { type: 'user_message', message: 'How many?' } },
  item({ type: 'reasoning', summary: [{ type: 'summary_text', text: 'Count them' }] }),
  item({ type: 'custom_tool_call', name: 'count', call_id: 'c', input: 'len(x)' }),
  item({ type: 'custom_tool_call_output', call_id: 'c', output: '3' }),
  spoken('assistant', 'Three'),
]);

const piLine = (id: string, parentId: string | null, message: object) => ({
  type: 'message',
  id,
  parentId,
  message,
});

const PI = jsonl([
  { type: 'session', version: 3, id: 'one' },
  piLine('ask', null, { role: 'user', content: [{ type: 'text', text: 'How many?' }, { type: 'image' }] }),
  piLine('other', 'ask', { role: 'assistant', content: [{ type: 'text', text: 'Other branch' }] }),
  { type: 'model_change', id: 'switch', parentId: 'ask', modelId: 'm' },
  piLine('use', 'switch', {
    role: 'assistant',
    content: [
      { type: 'thinking', thinking: 'Count them' },
      { type: 'toolCall', id: 'c', name: 'count', arguments: { input: 'len(x)' } },
    ],
  }),
  piLine('result', 'use', { role: 'toolResult', toolCallId: 'c', content: [{ type: 'text', text: '3' }] }),
  piLine('answer', 'result', { role: 'assistant', content: [{ type: 'text', text: 'Three' }] }),
]);

test.each([
  [
    'ChatGPT',
    new File(
      [zipSync({ 'export/conversations.json': strToU8(CHATGPT), 'user.json': strToU8('{}') })],
      'Export.ZIP',
    ),
  ],
  ['Claude', new File([`\uFEFF${CLAUDE}`], 'conversations.json')],
  ['Claude Code', new File([CLAUDE_CODE], 'one.jsonl')],
  ['Codex', new File([`\uFEFF${CODEX.replaceAll('\n', '\r\n\r\n')}`], 'rollout.JSONL')],
  ['pi', new File([PI], 'one.jsonl')],
])('a chat from %s keeps its branches and calls, imports once, and can be continued', async (_, file) => {
  const { user, db, model, send } = await startEngine();
  expect(await user('import_chats', { files: [file] })).toMatchObject({
    added: 1,
    skipped: { media: 1 },
    failures: [],
  });
  const entries = await db.entries.toArray();
  expect(entries).toContainEqual(expect.objectContaining({ text: 'Other branch' }));
  expect(entries).toContainEqual(expect.objectContaining({ reasoning: 'Count them' }));
  expect(new Date(entries[0].createdAt).toISOString().slice(0, 19)).toBe(TIME.slice(0, 19));

  model.will(say('Still three.'));
  expect(await send('Sure?', entries[0].chatId)).toEqual({ status: 'idle' });
  expect(model.requests[0]?.messages.slice(1, 5)).toMatchObject([
    { role: 'user', content: 'How many?' },
    { tool_calls: [{ function: { name: 'count', arguments: '{"input":"len(x)"}' } }] },
    { role: 'tool', content: '3' },
    { role: 'assistant', content: 'Three' },
  ]);
  expect(await user('import_chats', { files: [file] })).toMatchObject({ added: 0, unchanged: 1 });
});

test('a log that has grown extends its chat, and what cannot be read is reported', async () => {
  const { user, db, steps } = await startEngine();
  const cycle = jsonl([
    piLine('x', 'y', { role: 'user', content: 'x' }),
    piLine('y', 'x', { role: 'user', content: 'y' }),
  ]);
  const files = [
    new File([PI.slice(0, -30)], 'cut.jsonl'),
    new File([`${CLAUDE.slice(0, -1)},{"uuid":"tw`], 'cut.json'),
    new File(['{"name":"package"}'], 'package.json'),
    new File(['hello'], 'notes.zip'),
  ];
  const report = await user('import_chats', { files });
  expect(report).toMatchObject({ added: 2, skipped: { damaged: 1 } });
  expect(report.failures.map(({ name, failure }) => `${name} ${failure.code}`).sort()).toEqual([
    'cut.json damaged_file',
    'notes.zip bad_zip',
    'package.json unknown_chat_format',
  ]);

  const grown = await user('import_chats', {
    files: [new File([PI.replace('\n', `\n${cycle}`)], 'whole.jsonl')],
  });
  expect(grown).toMatchObject({ extended: 1, skipped: { damaged: 1 } });
  const chat = await db.chats.filter(({ title }) => title === 'How many?').first();
  expect((await steps(chat?.id)).at(-1)?.entry).toMatchObject({ text: 'Three' });
});

test('a chat exports in four formats, as text only and without keys', async () => {
  const { user, model, send, chatId, db } = await startEngine({ files: { 'a.md': '```\n\u001b[1mfence' } });
  const key = (await db.secrets.toArray())[0]?.value as string;
  const answer =
    '| 名 | n |\n|---|--:|\n| a | 1 |\n\n1. one\n   - two\n\n<script>x()</script> ![pic](http://127.0.0.1:1/p.png) [l](javascript:x())';
  model.will(call('read_file', { path: 'a.md' }), say(`${answer}\n\n\`\`\`js\nleft open`), say('Last words'));
  await send(`</title> My key is ${key}`);
  await send('More');
  const exported = (format) => user('export_chat', { chat_id: chatId, format });
  const [md, json, html] = await Promise.all(
    ['md', 'json', 'html'].map(async (format) => (await exported(format)).text()),
  );
  const docx = strFromU8(
    unzipSync(new Uint8Array(await (await exported('docx')).arrayBuffer()))['word/document.xml'],
  );

  expect(md).toContain('**Tool: read\\_file** (ok)');
  expect(md).toContain('````\n```\n\u001b[1mfence\n````');
  expect(JSON.parse(json).entries).toEqual(
    JSON.parse(JSON.stringify(await db.entries.toCollection().sortBy('depth')).replaceAll(key, '[key]')),
  );
  expect(html).toMatch(/<td>a<\/td>[^]*&lt;script>[^]*<p>Last words<\/p>/);
  expect(html).not.toMatch(/<script|<img|href="javascript|<\/title>[^]*<\/title>/);
  expect(docx).toMatch(/<w:tbl>[^]*名[^]*&lt;script&gt;[^]*Last words/);
  expect(docx).not.toContain('\u001b');
  expect(md + json + html + docx).not.toContain(key);
});
