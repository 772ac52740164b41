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

async function imported(...files: File[]) {
  const { user, db, steps } = await startEngine();
  const report = await user('import_chats', { files });
  const chat = await db.chats.filter(({ title }) => Boolean(title)).first();
  const said = (await steps(chat?.id)).slice(1).map(({ entry }) => `${entry.kind}: ${entry.text}`);
  return { report, title: chat?.title, said };
}

test('ChatGPT’s names, links and citations are kept, also from a ZIP file of ZIP files', async () => {
  const mark = (...fields: string[]) => `\uE200${fields.join('\uE202')}\uE201`;
  const text = `${mark('entity', '["book","Dune","novel"]')} at ${mark('url', 'the shop', 'https://a.test')} ${mark('cite', 'turn1')}${mark('cite', 'turn2')}`;
  const metadata = {
    content_references: [
      { matched_text: mark('cite', 'turn1'), items: [{ url: 'https://b.test', title: 'B' }] },
    ],
  };
  const json = JSON.stringify([
    { id: 'one', mapping: { a: gptNode(null, 'assistant', gptText(text), { metadata }) } },
  ]);
  const inner = zipSync({ 'conversations-000.json': strToU8(json) });
  const { report, said } = await imported(
    new File([zipSync({ 'Online Activity/Conversations.zip': inner })], 'all.zip'),
    new File(['{"data_files":[{"export_url":"https://a.test/1"}]}'], 'manifest-1.json'),
  );
  expect(said).toEqual(['assistant: Dune at [the shop](https://a.test) ([B](https://b.test))']);
  expect(report).toMatchObject({
    skipped: { citations: 1 },
    failures: [{ failure: { code: 'export_of_links' } }],
  });
});

test('a Claude Code log gives what was typed, and its own title', async () => {
  const typed = (content: string) => ({ type: 'user', message: { content } });
  const lines = [
    typed(
      '<command-message>fix</command-message>\n<command-name>/fix</command-name>\n<command-args>the test</command-args>',
    ),
    typed('<local-command-stdout>Done</local-command-stdout>'),
    typed('<system-reminder>Be brief</system-reminder>Why <b>?'),
    { type: 'attachment', attachment: { type: 'todo_reminder' } },
    { type: 'attachment', attachment: { type: 'queued_command', prompt: 'And lint' } },
  ].map((line, index) => ({ ...line, uuid: `${index}`, parentUuid: `${index - 1}`, sessionId: 's' }));
  const { report, title, said } = await imported(
    new File([jsonl([...lines, { type: 'ai-title', aiTitle: 'Mend a test' }])], 'a.jsonl'),
  );
  expect(said).toEqual([
    'user: /fix the test',
    'note: From Claude Code:\nDone',
    'user: Why <b>?',
    'user: And lint',
  ]);
  expect([title, report.skipped]).toEqual(['Mend a test', { system: 2 }]);
});

test('a packed Codex log leaves out and counts what Codex wrote as the user', async () => {
  const user = (...texts: string[]) => ({
    type: 'response_item',
    payload: { type: 'message', role: 'user', content: texts.map((text) => ({ type: 'input_text', text })) },
  });
  const log = strToU8(
    jsonl([
      { type: 'session_meta', payload: { id: 'one' } },
      user('<recommended_plugins>\nA\n</recommended_plugins>', 'Fix this'),
      user('<subagent_notification>{}</subagent_notification>'),
      user('<div>mine</div>'),
    ]),
  );
  // A Zstandard frame of one block that is stored as it is.
  const size = (log.length << 3) | 1;
  const frame = Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0, 0x50, size & 255, size >> 8, 0, ...log);
  const { report, said } = await imported(
    new File([frame], 'a.jsonl.zst'),
    new File([frame.slice(0, 40)], 'cut.jsonl.zst'),
  );
  expect(said).toEqual(['user: Fix this', 'user: <div>mine</div>']);
  expect(report).toMatchObject({ skipped: { system: 2 }, failures: [{ failure: { code: 'damaged_file' } }] });
});

test('an export tells true citations from invented ones, and its JSON can be imported', async () => {
  const { user, model, send, chatId, db } = await startEngine({ files: { 'a.md': 'Pears' } });
  await user('add_source', {
    base_id: await user('create_knowledge_base', { name: 'B' }),
    name: 'Handbook',
    content: 'Backups run every night.',
  });
  const [{ ref }] = await db.sources.toArray();
  const answer = `Nightly[[${ref}: Backups run every night]], free[[${ref}: Backups cost nothing]].`;
  model.will(call('read_file', { path: 'a.md' }), say(answer), say('Yes.'));
  await send('When?');
  expect(await (await user('export_chat', { chat_id: chatId, format: 'md' })).text()).toContain(
    'Nightly (Source: Handbook, “Backups run every night”), free (**Not verified**: “Backups cost nothing” was not found in Handbook).',
  );
  expect(
    await user('import_chats', { files: [await user('export_chat', { chat_id: chatId, format: 'json' })] }),
  ).toMatchObject({ added: 1, failures: [] });
  await send('Sure?', (await db.chats.filter(({ id }) => id !== chatId).first())?.id);
  expect(model.requests.at(-1)?.messages.slice(1, 5)).toMatchObject([
    { content: expect.stringContaining('When?') },
    { tool_calls: [{ function: { name: 'read_file' } }] },
    { content: 'Pears' },
    { content: answer },
  ]);
});
