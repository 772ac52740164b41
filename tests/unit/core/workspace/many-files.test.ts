import { expect, test } from 'vitest';
import { startChanges } from '../../../support/changes';

// A transaction is lost after 100 steps that need no request, which only a change of more files shows.
const COUNT = 120;
const NAMES = Array.from({ length: COUNT }, (_, at) => `${at}.txt`);
const filesIn = (directory: string, text: string) => ({
  [`${directory}/`]: '',
  ...Object.fromEntries(NAMES.map((name) => [`${directory}/${name}`, text])),
});
const BEFORE = { ...filesIn('edited', 'old\n'), ...filesIn('from', 'moved\n') };
const AFTER = { ...filesIn('edited', 'new\n'), ...filesIn('to', 'moved\n'), ...filesIn('made', 'made\n') };
const COMMAND =
  'sed -i s/old/new/ edited/*; mv from to; mkdir made; for f in edited/*; do echo made > made/${f#*/}; done';

test('a large change is approved, undone, redone and rewound in a fork', { timeout: 60_000 }, async () => {
  const { sh, undo, redo, folder, user, chat, rewind } = await startChanges({ files: BEFORE });
  expect(await sh(COMMAND)).toContain('Applied');
  expect(folder.tree()).toEqual(AFTER);
  await undo();
  expect(folder.tree()).toEqual(BEFORE);
  await redo();
  expect(folder.tree()).toEqual(AFTER);
  await user('fork_chat', chat);
  await rewind(0);
  expect(folder.tree()).toEqual(BEFORE);
});

test('a large change is rejected', { timeout: 60_000 }, async () => {
  const { card, decide, draft, folder } = await startChanges({ files: BEFORE });
  expect((await card('run_command', { command: COMMAND })).length).toBeGreaterThan(4 * COUNT);
  await decide('reject');
  expect([await draft(), folder.tree()]).toEqual([[], BEFORE]);
});

test('a large draft is discarded, brought back, forked and applied', { timeout: 60_000 }, async () => {
  const { sh, user, chat, db, draft, applyAll, folder } = await startChanges({
    files: BEFORE,
    mode: 'review',
  });
  await sh(COMMAND);
  await user('discard_draft', { ...chat, files: await draft() });
  expect(await draft()).toEqual([]);
  await user('restore_discard', { ...chat, id: (await db.discards.toCollection().last()).id });
  await user('fork_chat', chat);
  await applyAll();
  expect(folder.tree()).toEqual(AFTER);
});
