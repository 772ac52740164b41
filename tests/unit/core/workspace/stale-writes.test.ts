import fs from 'node:fs';
import { expect, test } from 'vitest';
import { startChanges } from '../../../support/changes';
import { call, say } from '../../../support/model-server';

const node = (call: string) => `node -e "require('fs').${call}"`;

/** The model has read b.txt, and the user has saved an edit since. */
async function outdated(read: [string, object] = ['read_file', { path: 'b.txt' }]) {
  const engine = await startChanges({ files: { 'a.txt': 'a\n', 'b.txt': 'old\n' }, mode: 'auto' });
  await engine.tool(...read);
  engine.folder.write({ 'b.txt': 'old\nmine\n' });
  return engine;
}

test.each([
  "cat > b.txt <<'END'\nnew\nEND",
  'echo new | tee b.txt',
  ': > b.txt',
  'rm b.txt',
  'cp a.txt b.txt',
  'mv a.txt b.txt',
  'rm b.txt; echo new > b.txt',
  'echo new > /tmp/x; cat /tmp/x > b.txt',
  'echo changed > a.txt; echo new > b.txt',
  'test -f b.txt && echo new > b.txt',
  node("writeFileSync('b.txt', 'new')"),
  node("promises.writeFile('b.txt', 'new')"),
  node("copyFileSync('a.txt', 'b.txt')"),
  node("renameSync('a.txt', 'b.txt')"),
  node("unlinkSync('b.txt')"),
])('a command that would lose the edit changes nothing: %s', async (command) => {
  const { sh, folder } = await outdated();
  expect(await sh(command)).toContain('b.txt changed since you read it');
  expect(folder.snapshot()).toEqual({ 'a.txt': 'a\n', 'b.txt': 'old\nmine\n' });
});

test.each([
  ['sed -i s/old/new/ b.txt', 'b.txt', 'new\nmine\n'],
  ['echo new >> b.txt', 'b.txt', 'old\nmine\nnew\n'],
  ['sort b.txt > /tmp/x && cat /tmp/x > b.txt', 'b.txt', 'mine\nold\n'],
  ['mv b.txt c.txt', 'c.txt', 'old\nmine\n'],
  [node("writeFileSync('b.txt', require('fs').readFileSync('b.txt') + 'new')"), 'b.txt', 'old\nmine\nnew'],
  [node("appendFileSync('b.txt', 'new')"), 'b.txt', 'old\nmine\nnew'],
  [node("renameSync('b.txt', 'c.txt')"), 'c.txt', 'old\nmine\n'],
])('%s keeps the edit and goes through, and the model has still not seen it', async (command, path, text) => {
  const { sh, write, tool, folder } = await outdated();
  await sh(command);
  expect(await write(path, 'new')).toContain('changed since you read it');
  expect(folder.read(path)).toBe(text);
  await tool('read_file', { path });
  expect(await write(path, 'new')).toContain('Applied');
});

test('a file that the model read with a command is guarded too, until it has seen it again', async () => {
  const { sh, write } = await outdated(['run_command', { command: 'cat b.txt' }]);
  await sh('wc -l b.txt');
  expect(await write('b.txt', 'new')).toContain('changed since you read it');
  await sh('cat b.txt');
  expect(await write('b.txt', 'new')).toContain('Applied');
});

test.each(['clear', 'compact', 'fork', 'fork from the answer'])('the guard outlasts a %s', async (act) => {
  const { user, chat, chatId, model, send, run, folder, steps } = await outdated();
  let id = chatId;
  if (act === 'clear') await user('clear_context', chat);
  else if (act === 'compact') {
    model.onSideJob('summary', say('It read b.txt.'));
    await user('compact_context', chat);
    await run();
  } else {
    const answer = (await steps()).at(-1)?.entry.id;
    model.will(say('Later.'));
    await send();
    id = await user('fork_chat', { ...chat, entry_id: act === 'fork' ? undefined : answer });
  }
  model.will(call('write_file', { path: 'b.txt', content: 'new' }), say('Done.'));
  await send('Write', id);
  expect(model.results().at(-1)).toContain('changed since you read it');
  expect(folder.read('b.txt')).toBe('old\nmine\n');
});

test.each([
  ['write_file', { path: 'b.txt', content: 'new' }],
  ['write_file', { path: 'b.txt', content: 'new', append: true }],
  ['run_command', { command: 'echo new > b.txt' }],
  ['run_command', { command: 'echo new >> b.txt' }],
  ['run_command', { command: node("appendFileSync('b.txt', 'new')") }],
])('%s %j does not make again what the user deleted, until the model knows', async (name, input) => {
  const { tool, folder } = await outdated();
  fs.rmSync(folder.path('b.txt'));
  expect(await tool(name, input)).toContain('deleted since you read it');
  expect(folder.has('b.txt')).toBe(false);
  await tool('read_file', { path: 'b.txt' });
  expect(await tool(name, input)).toContain('Applied');
});

test('deleting a directory does not take along an edit that the model has not seen', async () => {
  const { tool, folder } = await startChanges({ files: { 'd/a.txt': 'a', 'd/b.txt': 'b' } });
  await tool('read_file', { path: 'd/b.txt' });
  const edited = folder.write({ 'd/b.txt': 'mine' }).tree();
  expect(await tool('delete_file', { path: 'd' })).toContain('changed since you read it');
  expect(folder.tree()).toEqual(edited);
});

test('a file that stays, since its change into a directory was rejected, is not taken for a new one', async () => {
  const { card, decide, write } = await startChanges({ files: { config: 'x' } });
  await card('run_command', { command: 'rm config && mkdir config' });
  await decide('reject');
  expect(await write('config', 'y')).toContain('Applied');
});
