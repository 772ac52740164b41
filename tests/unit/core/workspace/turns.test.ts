import fs from 'node:fs';
import { describe, expect, test } from 'vitest';
import { startChanges } from '../../../support/changes';
import { call } from '../../../support/model-server';
import { spaced } from '../../../support/reference/tree';

const OLD = spaced('old', 'old', 'old');

describe('a change belongs to the message that asked for it', () => {
  test.each([
    ['echo a > a.txt', 'echo b > b.txt', { 'a.txt': 'a\n', 'f.txt': OLD }],
    ['sed -i 1s/old/one/ f.txt', 'sed -i 19s/old/two/ f.txt', { 'f.txt': spaced('one', 'old', 'old') }],
    ['sed -i 1s/old/one/ f.txt', 'sed -i 1s/one/two/ f.txt', { 'f.txt': spaced('one', 'old', 'old') }],
    ['mv f.txt g.txt', 'mv g.txt h.txt', { 'g.txt': OLD }],
    ['mkdir d; echo a > d/a', 'echo b > d/b', { 'd/': '', 'd/a': 'a\n', 'f.txt': OLD }],
  ])('%s, then %s, applied at once and rewound to the second', async (first, second, tree) => {
    const { sh, applyAll, rewind, folder, draft } = await startChanges({
      files: { 'f.txt': OLD },
      mode: 'review',
    });
    await sh(first);
    await sh(second);
    await applyAll();
    await rewind(1);
    expect([folder.tree(), await draft()]).toEqual([tree, []]);
    await rewind(0);
    expect(folder.tree()).toEqual({ 'f.txt': OLD });
  });

  test.each(['discard_hunk', 'apply_hunk'] as const)(
    'a rewind after %s leaves nothing',
    async (operation) => {
      const { sh, user, chat, rewind, folder, draft } = await startChanges({
        files: { 'f.txt': OLD },
        mode: 'review',
      });
      await sh('sed -i s/old/new/ f.txt');
      await user(operation, { ...chat, file: (await draft())[0], hunk: 1 });
      await rewind(0);
      expect([folder.tree(), await draft()]).toEqual([{ 'f.txt': OLD }, []]);
    },
  );

  test.each([
    ['two messages', ['echo a > a.txt', 'echo b > b.txt']],
    ['one message', ['echo a > a.txt; echo b > b.txt']],
  ])('Redo writes only what the last Undo took back, of %s', async (_name, commands) => {
    const { sh, user, chat, draft, undo, redo, folder, history } = await startChanges({ mode: 'review' });
    for (const command of commands) await sh(command);
    for (const file of await draft()) {
      await user('apply_draft', { ...chat, files: [file] });
      await undo();
    }
    await redo();
    expect(folder.tree()).toEqual({ 'b.txt': 'b\n' });
    expect(await history()).toEqual(['standing: b.txt', 'undone: a.txt']);
  });
});

describe('History and the model are told what an undo really did', () => {
  test.each([
    ['edited', 'mine\n'],
    ['deleted', null],
  ])('when the user keeps a file that they %s', async (_name, text) => {
    const { sh, undo, folder, history, told } = await startChanges({
      files: { 'f.txt': 'old\n' },
      mode: 'auto',
    });
    await sh('echo new > f.txt; echo n > n.txt');
    if (text) folder.write({ 'f.txt': text });
    else fs.rmSync(folder.path('f.txt'));
    expect((await undo()).conflicts.map(({ path }) => path)).toEqual(['/project/f.txt']);
    expect(await history()).toEqual(['standing: f.txt, n.txt']);
    await undo({ keep: ['/project/f.txt'] });
    expect([folder.read('f.txt'), folder.read('n.txt')]).toEqual([text, null]);
    expect(await history()).toEqual(['standing: f.txt', 'undone: n.txt']);
    expect(await told()).toMatch(/undid your changes to: \/project\/n\.txt(?!,)/);
  });

  test('when the user had put a file back already', async () => {
    const { sh, undo, folder, history } = await startChanges({ files: { 'f.txt': 'old\n' }, mode: 'auto' });
    await sh('echo new > f.txt; echo n > n.txt');
    folder.write({ 'f.txt': 'old\n' });
    await undo();
    expect(await history()).toEqual(['undone: n.txt', 'unchanged: f.txt']);
  });

  test.each(['before', 'after'])('in a fork that was made %s the undo', async (when) => {
    const { write, undo, user, chat, folder, history, told } = await startChanges({ mode: 'auto' });
    await write('a.txt', 'a');
    if (when === 'after') await undo();
    const fork = await user('fork_chat', chat);
    if (when === 'before') await undo();
    expect(await history(fork)).toEqual(['undone: a.txt']);
    expect(await told(fork)).toContain('undid your changes to: /project/a.txt');
    await user('redo_turn', { chat_id: fork });
    expect([folder.read('a.txt'), await history()]).toEqual(['a', ['standing: a.txt']]);
  });
});

describe('a discard', () => {
  async function drafted() {
    const engine = await startChanges({ files: { 'f.txt': OLD, 'd/a': 'a', 'd/e/': '' }, mode: 'review' });
    await engine.sh('sed -i s/old/new/ f.txt; mv d moved');
    const bringBack = async () =>
      engine.user('restore_discard', {
        ...engine.chat,
        id: (await engine.db.discards.toCollection().last()).id,
      });
    const file = (await engine.draft()).find(({ path }) => path.endsWith('f.txt'));
    return { ...engine, bringBack, hunk: { ...engine.chat, file, hunk: 0 } };
  }
  const WHOLE = { 'f.txt': spaced('new', 'new', 'new'), 'moved/': '', 'moved/a': 'a', 'moved/e/': '' };

  test('that is sent twice takes one hunk', async () => {
    const { user, hunk, applyAll, folder } = await drafted();
    await Promise.allSettled([user('discard_hunk', hunk), user('discard_hunk', hunk)]);
    await applyAll();
    expect(folder.read('f.txt')).toBe(spaced('old', 'new', 'new'));
  });

  test.each(['a hunk', 'a hunk, with the rest applied', 'all', 'a rewind'])(
    'of %s is brought back',
    async (what) => {
      const { user, chat, hunk, draft, rewind, bringBack, applyAll, folder, db } = await drafted();
      if (what === 'all') await user('discard_draft', { ...chat, files: await draft() });
      else if (what === 'a rewind') await rewind(0);
      else await user('discard_hunk', hunk);
      if (what.endsWith('applied')) await applyAll();
      await bringBack();
      await applyAll();
      expect([folder.tree(), await db.discards.count()]).toEqual([WHOLE, 0]);
    },
  );

  test('is not brought back over newer work on the same lines', async () => {
    const { user, hunk, sh, bringBack, draft } = await drafted();
    await user('discard_hunk', hunk);
    await sh('sed -i 1s/old/newer/ f.txt');
    const before = await draft();
    await expect(bringBack()).rejects.toThrow('nothing was brought back');
    expect(await draft()).toEqual(before);
  });
});

describe('a change knows its folder', () => {
  async function written() {
    const engine = await startChanges({ files: { 'a.txt': 'old' }, mode: 'auto' });
    await engine.write('a.txt', 'new');
    const grant = (id: string) =>
      engine.user('grant_folder', { folder_id: id, scope: engine.chatId, ...engine.chat, writable: true });
    return { ...engine, grant };
  }

  test('which is said to be missing once it is renamed', async () => {
    const { folder, undo, history, model, send } = await written();
    fs.renameSync(folder.root, `${folder.root}-renamed`);
    await expect(undo()).rejects.toMatchObject({ code: 'folder_missing' });
    expect(await history()).toEqual(['standing: a.txt']);
    model.will(call('search_files', { pattern: 'new' }));
    expect(await send()).toMatchObject({ status: 'paused', failure: { code: 'folder_missing' } });
  });

  test('and finds it again by a file that still has the bytes and the date that it was given', async () => {
    const { folder, addFolder, grant, undo, history } = await written();
    fs.renameSync(folder.root, `${folder.root}-renamed`);
    const renamed = await addFolder('project-renamed', {});
    await grant('project-renamed');
    await undo();
    expect([renamed.read('a.txt'), await history()]).toEqual(['old', ['undone: a.txt']]);
  });

  /** As after a restore: the history is there, and the browser has a folder of that name which it never saw. */
  async function restored(engine: Awaited<ReturnType<typeof written>>) {
    await engine.db.folders.clear();
    await engine.db.grants.clear();
    const namesake = await engine.addFolder('project', { 'a.txt': 'new' }, 'namesake');
    fs.utimesSync(namesake.path('a.txt'), 1, 1);
    await engine.grant('namesake');
    return namesake;
  }

  test('and never takes another of the same name for it', async () => {
    const engine = await written();
    const { user, undo, addFolder, grant } = engine;
    const namesake = await restored(engine);
    await expect(undo()).rejects.toMatchObject({ code: 'folder_unknown' });
    const clone = await addFolder('project-2', { 'a.txt': 'new' });
    await grant('project-2');
    await user('identify_folder', { identity: 'project', folder_id: 'project-2' });
    await undo();
    expect([namesake.read('a.txt'), clone.read('a.txt')]).toEqual(['new', 'old']);
  });

  test('and an undo is true only of the copy that it was made in', async () => {
    const engine = await written();
    await engine.undo();
    const clone = await restored(engine);
    expect(await engine.history()).toEqual(['elsewhere: a.txt']);
    await engine.user('identify_folder', { identity: 'project', folder_id: 'namesake' });
    expect(await engine.history()).toEqual(['standing: a.txt']);
    await engine.undo();
    expect([clone.read('a.txt'), await engine.history()]).toEqual(['old', ['undone: a.txt']]);
  });
});
