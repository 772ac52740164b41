import fc from 'fast-check';
import { expect, test } from 'vitest';
import { draftOf } from '@/core/workspace/draft/drafts';
import { hunksOf, withHunks } from '@/core/workspace/draft/hunks';
import { JOURNAL_MEGABYTES } from '@/core/workspace/records';
import { startEngine } from '../../support/engine';
import { say } from '../../support/model-server';

const lines = (first: string, middle: string, last: string) =>
  `\uFEFF${first}\r\n${'.\r\n'.repeat(8)}${middle}\r\n${'-\r\n'.repeat(8)}${last}`;

async function review() {
  const engine = await startEngine({ files: { 'a.txt': lines('old', 'mid', 'old') }, mode: 'review' });
  await engine.tool('run_command', { command: 'sed -i s/old/new/ a.txt' });
  const shown = async () => {
    const [file = { path: '', before: null, after: null }] = await draftOf(engine.db, engine.chatId);
    return { chat_id: engine.chatId, file, files: [file] };
  };
  const told = async () => {
    engine.model.will(say('Noted.'));
    await engine.send();
    return JSON.stringify(engine.model.requests.at(-1)?.messages);
  };
  return { ...engine, shown, told };
}

test('any hunks, and then the rest, give the whole change', () => {
  const text = fc
    .array(fc.constantFrom('a\n', 'b\r\n', '\n', 'c\n', 'd'), { maxLength: 60, size: 'max' })
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(text, text, fc.nat(), (before, after, picks) => {
      const hunks = hunksOf(before, after, 1);
      expect([withHunks(before, after, []), withHunks(before, after, hunks)]).toEqual([before, after]);
      const part = withHunks(
        before,
        after,
        hunks.filter((_, index) => (picks >> index) & 1),
      );
      expect(withHunks(part, after, hunksOf(part, after))).toBe(after);
    }),
    { seed: 4 },
  );
});

test('one hunk is applied and another rejected, and the model is told which', async () => {
  const { user, shown, told, folder, db } = await review();
  const stale = await shown();
  await user('discard_hunk', { ...stale, hunk: 1 });
  await expect(user('apply_hunk', { ...stale, hunk: 0 })).rejects.toThrow('changed after it was shown');
  await user('apply_hunk', { ...(await shown()), hunk: 0 });
  expect([folder.read('a.txt'), await db.drafts.count()]).toEqual([lines('new', 'mid', 'old'), 0]);
  expect(await told()).toMatch(/rejected this hunk.*a\.txt, near line 16.*\+new/);
});

test('an edit made on disk meanwhile is merged, for a hunk and for the rest', async () => {
  const { user, shown, folder } = await review();
  folder.write({ 'a.txt': lines('old', 'mine', 'old') });
  await user('apply_hunk', { ...(await shown()), hunk: 1 });
  expect(folder.read('a.txt')).toBe(lines('old', 'mine', 'new'));
  folder.write({ 'a.txt': lines('old', 'mine again', 'new') });
  await user('apply_draft', await shown());
  expect(folder.read('a.txt')).toBe(lines('new', 'mine again', 'new'));
});

test('an edit on disk that collides is a conflict, and is overwritten only after a new diff', async () => {
  const { user, shown, folder } = await review();
  folder.write({ 'a.txt': lines('mine', 'mid', 'old') });
  await expect(user('apply_draft', await shown())).rejects.toThrow('changed on disk');
  const conflicted = await shown();
  expect(conflicted.file).toHaveProperty('conflict.disk');
  await user('prefer_draft', conflicted);
  await expect(user('apply_draft', conflicted)).rejects.toThrow('changed after it was shown');
  expect(folder.read('a.txt')).toBe(lines('mine', 'mid', 'old'));
  await user('apply_draft', await shown());
  expect(folder.read('a.txt')).toBe(lines('new', 'mid', 'new'));
});

test('undo and redo go back and forth, and keep a later edit', async () => {
  const { user, shown, folder, chatId } = await review();
  await user('apply_draft', await shown());
  await expect(user('redo_turn', { chat_id: chatId })).rejects.toThrow('nothing to redo');
  for (const middle of ['one', 'two']) {
    folder.write({ 'a.txt': lines('new', middle, 'new') });
    await user('undo_turn', { chat_id: chatId });
    expect(folder.read('a.txt')).toBe(lines('old', middle, 'old'));
    await user('redo_turn', { chat_id: chatId });
    expect(folder.read('a.txt')).toBe(lines('new', middle, 'new'));
  }
});

test('a full journal lets its oldest turn go, says so, and keeps what later turns need', async () => {
  const { tool, user, db, folder, chatId } = await startEngine({ files: { 'a.txt': 'one' }, mode: 'auto' });
  await tool('write_file', { path: 'a.txt', content: 'two' });
  await db.changeSets.toCollection().modify({ size: JOURNAL_MEGABYTES * 1024 * 1024 });
  await tool('write_file', { path: 'a.txt', content: 'three' });
  expect(await db.blobs.count()).toBe(2);
  await user('undo_turn', { chat_id: chatId });
  await expect(user('undo_turn', { chat_id: chatId })).rejects.toThrow('too old to undo');
  expect(folder.read('a.txt')).toBe('two');
});
