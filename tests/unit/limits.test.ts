import { randomBytes } from 'node:crypto';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { nestsTooDeep } from '@/kit/markdown/nesting';
import { startEngine } from '../support/engine';
import { calls, say } from '../support/model-server';

const MB = 1024 * 1024;

/** Says that it is this large, and cannot be read. So a refusal of it came before any reading. */
function unread(size: number, name = 'big.jsonl') {
  const refuse = () => {
    throw new Error('It was read.');
  };
  return Object.defineProperties(new File([], name), {
    size: { value: size },
    arrayBuffer: { value: refuse },
  });
}

const times = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, at) => make(at));

test('what the user brings past a limit is refused with that limit, and nothing is stored', async () => {
  const { user, db, chatId, folder } = await startEngine();
  const chat = { chat_id: chatId };
  const blobs = (count: number, size: number) =>
    times(count, (at) => ({ name: `${at}`, path: `${at}`, content: unread(size) }));
  const nodes = (count: number) => times(count, (at) => ({ id: `n${at}`, type: 'deliver' }));
  const edges = times(401, () => ({ from: 'n0', to: 'n1' }));
  const cases = [
    ['send_message', { ...chat, text: 'x'.repeat(1_000_001) }, /1000000/],
    ['import_folder', { name: 'a', files: blobs(20_001, 1) }, /20000 files/],
    ['import_folder', { name: 'a', files: blobs(17, 31 * MB) }, /512 MB/],
    ['import_folder', { name: 'a', files: blobs(1, 33 * MB) }, /32 MB/],
    ['upload_files', { path: '/project', files: blobs(1001, 1) }, /1000 files/],
    ['upload_files', { path: '/project', files: blobs(5, 31 * MB) }, /128 MB/],
    ['import_workflow', { file: unread(6 * MB) }, /5 MB/],
    ['save_workflow', { name: 'a', nodes: nodes(101) }, /100/],
    ['save_workflow', { name: 'a', nodes: nodes(2), edges }, /400/],
    ['create_task', { title: 'x'.repeat(301) }, /300/],
    ['create_task', { title: 'a', description: 'x'.repeat(100_001) }, /100000/],
    ['create_task', { title: 'a', criteria: times(101, String) }, /100/],
    ['update_settings', { instructions: 'x'.repeat(32_001) }, /32000/],
  ] as const;
  for (const [name, input, limit] of cases) await expect(user(name, input), name).rejects.toThrow(limit);
  const counts = ['inbox', 'workflows', 'tasks', 'changeSets'].map((table) => db.table(table).count());
  expect([await Promise.all(counts), await db.folders.count(), folder.snapshot()]).toEqual([
    [0, 0, 0, 0],
    1,
    {},
  ]);

  const attach = () => user('attach_document', { ...chat, name: 'a.txt', bytes: Uint8Array.of(97) });
  for (let count = 0; count < 10; count++) await attach();
  await expect(attach()).rejects.toThrow('10 files');
});

test('what the model asks for past a limit is refused with that limit, and the chat goes on', async () => {
  const packed = Buffer.from(zipSync({ 'a.txt': randomBytes(300_000) }));
  // The size that its directory declares.
  packed.writeUInt32LE(257 * MB, packed.lastIndexOf('PK\x01\x02') + 24);
  const files = { ...Object.fromEntries(times(1001, (at) => [`many/${at}`, ''])), 'big.zip': packed };
  const { model, send, db } = await startEngine({ files, mode: 'review' });
  const use = (name: string, input: object): [string, object] => ['use_tool', { name, input }];
  const cases: [[string, object | string], string][] = [
    [['read_file', { path: 'a/'.repeat(513) }], '1024 characters'],
    [['read_file', `{"path":${'['.repeat(20_000)}${']'.repeat(20_000)}}`], '100 levels'],
    [['delete_file', { path: 'many' }], '1000 files'],
    [['run_command', { command: 'true', timeout: 601 }], '600'],
    [['run_command', { command: 'touch $(seq 2001)' }], '2000 files'],
    [['run_command', { command: 'unzip big.zip' }], '256 MB'],
    [['run_command', { command: 'seq 9000' }], 'characters left out'],
    [use('create_pptx', { path: 'a.pptx', title: 'a', slides: times(201, () => ({ title: 'a' })) }), '200'],
    [
      use('create_xlsx', { path: 'a.xlsx', sheets: [{ rows: times(501, () => times(1000, () => 0)) }] }),
      '500000',
    ],
  ];
  model.will(calls(...cases.map(([call]) => call)), say('Done.'));
  expect(await send()).toEqual({ status: 'idle' });
  expect(model.results().map((result) => result.replaceAll(',', '').toLowerCase())).toEqual(
    cases.map(([, limit]) => expect.stringContaining(limit.toLowerCase())),
  );
  expect(await db.drafts.count()).toBe(0);
});

test.each([
  ['> '.repeat(101), true],
  ['- 1. '.repeat(51), true],
  ['*'.repeat(1000) + 'a', true],
  ['> - '.repeat(20) + '**a**\n' + '-'.repeat(2000), false],
])('Markdown that nests past its limit stays text: %#', (text, tooDeep) => {
  expect(nestsTooDeep(text)).toBe(tooDeep);
});
