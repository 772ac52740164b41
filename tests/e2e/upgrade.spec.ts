import fs from 'node:fs';
import path from 'node:path';
import { expect, test, type Tab } from '../support/app';
import { chooseMirror, upload } from '../support/data-page';
import type { TestFolder } from '../support/folder';
import { say } from '../support/model-server';
import { BACKUP, PROFILE, replayDatabase } from '../support/released-profile';

/** Every directory, and every file with its text. */
function treeOf(folder: TestFolder) {
  const names = fs.readdirSync(folder.root, { recursive: true, encoding: 'utf8' });
  return names
    .map((name) => name.replaceAll(path.sep, '/'))
    .map((name) =>
      fs.statSync(folder.path(name)).isFile() ? `${name}: ${folder.read(name).trim()}` : `${name}/`,
    )
    .sort();
}

/** Goes through all that the profile left open, and compares the whole tree after each step. */
async function finishTheWork(tab: Tab, folder: TestFolder, { restored = false, fromBackup = false } = {}) {
  let mustAsk = restored;
  let tree = treeOf(folder);
  async function open(chat: string, text: string) {
    await tab.go(`/chat/${PROFILE.chats[chat]}`);
    await expect(tab.log).toContainText(text);
    if (restored) await tab.dropFolder(folder);
  }
  async function press(button: string, removed: string[], added: string[], unseen = false) {
    await tab.button(button).first().click();
    // A name proves nothing, so the first act after a restore asks which folder is meant.
    if (mustAsk) await tab.button('It is orchard').click();
    mustAsk = false;
    if (unseen) await tab.button('Write these changes').click();
    tree = [...tree.filter((entry) => !removed.includes(entry)), ...added].sort();
    await expect.poll(() => treeOf(folder), { message: button }).toEqual(tree);
  }

  await open('history', 'Tried it.');
  const tried = ['tmp/', 'tmp/deep/', 'tmp/deep/b.txt: b'];
  await press('Redo', ['keep.txt: keep'], tried, fromBackup);
  await expect(tab.button('Undo')).toHaveCount(2);
  const site = ['README.md: Pears', 'site/', 'site/css/', 'site/css/a.css: a {}'];
  await press('Undo', site, ['README.md: Apples'], fromBackup);
  await press('Redo', ['README.md: Apples'], site);

  await open('draft', 'Tidied up.');
  const untidy = ['src/a.txt: a', 'old/', 'old/x.txt: x', 'old/deep/', 'old/deep/y.txt: y'];
  const tidy = ['lib/', 'lib/a.txt: a'];
  await press('Apply all', untidy, tidy);
  await press('Undo', tidy, untidy);
  await press('Redo', untidy, tidy);

  await open('waiting', 'File the notes');
  const filed = ['docs/', 'docs/notes.txt: notes'];
  await press('Approve', ['notes.txt: notes'], filed);
  await press('Undo', filed, ['notes.txt: notes']);
}

test('a real profile written by ffc4b5e upgrades in the browser', async ({ app, model }) => {
  const [folder, mirror] = [app.folder(PROFILE.orchard, 'orchard'), app.folder(PROFILE.mirror, 'mirror')];
  await replayDatabase(app, [folder, mirror], model.baseUrl);
  model.will(say('Filed.'));
  const tab = await app.open();
  await expect(tab.message).toBeVisible();
  await finishTheWork(tab, folder);
  await tab.answered('Filed.');
  expect(model.results()).toEqual([expect.stringContaining('Applied to the disk.')]);

  // The old mirror goes on, with records of both formats, and another profile can read it.
  await expect.poll(() => tab.rows('changes')).toEqual([]);
  await app.wipeProfile();
  const fresh = await app.open();
  await chooseMirror(fresh, mirror);
  await fresh.go(`/chat/${PROFILE.chats.waiting}`);
  await expect(fresh.log).toContainText(/File the notes[^]*Filed\./);
});

test('a backup written by ffc4b5e opens whole', async ({ app }) => {
  const folder = app.folder(PROFILE.orchard, 'orchard');
  const tab = await app.open('/settings/data');
  await upload(tab, 'Import a backup…', { name: 'backup.zip', buffer: BACKUP });
  await expect(tab.main).toContainText('Imported');
  await finishTheWork(tab, folder, { restored: true, fromBackup: true });
});

test('a mirror written by ffc4b5e opens whole', async ({ app }) => {
  const folder = app.folder(PROFILE.orchard, 'orchard');
  const tab = await app.open();
  await chooseMirror(tab, app.folder(PROFILE.mirror, 'mirror'));
  await finishTheWork(tab, folder, { restored: true });
});
