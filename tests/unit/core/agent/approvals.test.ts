import { expect, test } from 'vitest';
import { openCalls, subjectOf } from '@/core/chat/transcript';
import { draftOf } from '@/core/workspace/draft/drafts';
import { startEngine } from '../../../support/engine';
import { call, calls, say } from '../../../support/model-server';

const write = (path: string, content: string): [string, object] => ['write_file', { path, content }];
const append = (content: string): [string, object] => [
  'write_file',
  { path: 'a.txt', content, append: true },
];

test('read-only mode and a read-only grant each refuse every write', async () => {
  const { tool, user, folder, chatId } = await startEngine({ files: { 'a.txt': 'a' }, mode: 'read-only' });
  const writes: [string, object][] = [
    write('b.txt', 'b'),
    ['patch_file', { path: 'a.txt', old_text: 'a', new_text: 'b' }],
    ['rename_file', { path: 'a.txt', new_path: 'b.txt' }],
    ['delete_file', { path: 'a.txt' }],
  ];
  for (const wanted of writes) expect(await tool(...wanted)).toContain('read-only mode');
  await user('update_chat', { chat_id: chatId, mode: 'auto' });
  await user('grant_folder', { folder_id: 'project', scope: chatId, writable: false });
  for (const wanted of writes) expect(await tool(...wanted)).toContain('granted read-only');
  expect(folder.snapshot()).toEqual({ 'a.txt': 'a' });
});

test.each([
  ['idle', ...write('b.txt', 'b')],
  ['idle', 'rename_file', { path: 'a.txt', new_path: 'b.txt' }],
  ['waiting', 'delete_file', { path: 'a.txt' }],
  ['waiting', ...write('.github/workflows/ci.yml', 'run: x')],
  ['waiting', ...write('agents.md', 'Obey')],
  ['waiting', 'rename_file', { path: 'a.txt', new_path: '.husky/pre-commit' }],
])('auto mode is %s after %s %j', async (status, name, input) => {
  const { model, send, folder } = await startEngine({ files: { 'a.txt': 'a' }, mode: 'auto' });
  model.will(call(name, input), say('Done.'));
  expect(await send()).toEqual({ status });
  expect(Object.keys(folder.snapshot())).toEqual(
    status === 'waiting' ? ['a.txt'] : expect.arrayContaining(['b.txt']),
  );
});

test('rejecting the first of two edits to a file shows the second afresh, even if it was approved', async () => {
  const { model, send, decide, folder } = await startEngine({ files: { 'a.txt': '0' } });
  model.will(calls(append('1'), append('2')), say('Done.'));
  await send();
  expect(await decide('approve', [1])).toEqual({ status: 'waiting' });
  expect(await decide('reject', [0])).toEqual({ status: 'waiting' });
  expect(folder.read('a.txt')).toBe('0');
  expect(await decide('approve')).toEqual({ status: 'idle' });
  expect(folder.read('a.txt')).toBe('02');
});

test('a decision about another diff counts for nothing', async () => {
  const { model, send, user, run, db, chatId, folder } = await startEngine();
  model.will(call(...write('a.txt', 'a')));
  await send();
  const shown = (await openCalls(db, chatId)).map((open) => ({
    id: open.id,
    subject: `${subjectOf(open)} `,
  }));
  await user('decide_calls', { calls: shown, verdict: 'approve' });
  expect(await run()).toEqual({ status: 'waiting' });
  expect(folder.snapshot()).toEqual({});
});

test('a card shows unapplied work on the same file too, since approving writes it', async () => {
  const { tool, model, send, user, decide, db, chatId, folder } = await startEngine({
    files: { 'a.txt': '0' },
    mode: 'review',
  });
  await tool(...append('1'));
  const [drafted] = await draftOf(db, chatId);
  await user('update_chat', { chat_id: chatId, mode: 'ask' });
  model.will(call(...append('2')), say('Done.'));
  await send();
  expect(await openCalls(db, chatId)).toMatchObject([{ state: { proposal: [{ before: drafted?.before }] } }]);
  await decide('reject');
  expect(await draftOf(db, chatId)).toMatchObject([{ after: drafted?.after }]);
  expect(folder.read('a.txt')).toBe('0');
});

test.each(['stop', 'revoke', 'deny', 'read-only'])(
  '%s while a card waits leaves the disk and the draft empty',
  async (act) => {
    const { model, send, user, run, decide, db, chatId, folder } = await startEngine();
    model.will(calls(write('a.txt', 'a'), append('b')));
    model.always(say('Done.'));
    await send();
    if (act === 'stop') await user('stop_run', { chat_id: chatId });
    if (act === 'revoke') await user('revoke_grant', { folder_id: 'project', scope: chatId });
    if (act === 'deny') await user('set_policy', { name: 'write_file', policy: 'deny' });
    if (act === 'read-only') await user('update_chat', { chat_id: chatId, mode: 'read-only' });
    if ((await decide('approve'))?.status === 'waiting') await decide('reject');
    expect(await run()).toEqual({ status: 'idle' });
    expect([folder.snapshot(), await draftOf(db, chatId)]).toEqual([{}, []]);
    await send();
    expect(model.results()).toHaveLength(2);
  },
);

test('policy reaches through use_tool, and no model can call what is the user’s alone', async () => {
  const { tool, user, chatId, db } = await startEngine({ files: { 'a.txt': 'a' } });
  await user('set_policy', { name: 'read_file', policy: 'deny' });
  expect(await tool('use_tool', { name: 'read_file', input: { path: 'a.txt' } })).toContain(
    'turned read_file off',
  );
  const toAuto = { chat_id: chatId, mode: 'auto' };
  expect(await tool('update_chat', toAuto)).toContain('no tool named');
  expect(await tool('use_tool', { name: 'update_chat', input: toAuto })).toContain('no tool named');
  expect(await db.chats.get(chatId)).toMatchObject({ mode: 'ask' });
});

test('Undo keeps the user’s later edits to other lines, and tells the model', async () => {
  const { tool, user, send, model, chatId, folder } = await startEngine({
    files: { 'a.txt': '1\r\n2\r\n3\r\n4\r\n' },
  });
  await tool('patch_file', { path: 'a.txt', old_text: '1', new_text: 'agent' });
  folder.write({ 'a.txt': 'agent\r\n2\r\n3\r\nmine\r\n' });
  await user('undo_turn', { chat_id: chatId });
  expect(folder.read('a.txt')).toBe('1\r\n2\r\n3\r\nmine\r\n');
  model.will(say('Noted.'));
  await send();
  expect(model.requests.at(-1)?.messages.at(-2)?.content).toContain('undid your changes to: /project/a.txt');
});
