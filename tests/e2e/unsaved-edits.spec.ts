import fs from 'node:fs';
import { API_KEY, expect, test, type Tab } from '../support/app';
import { call, gate, say } from '../support/model-server';

const lines = (first: string, last: string) => `${first}\n${'-\n'.repeat(5)}${last}\n`;
const editorOf = (tab: Tab, path: string) => tab.page.getByRole('textbox', { name: `project/${path}` });

async function type(tab: Tab, path: string, text: string, where: 'Home' | 'End' = 'End') {
  await editorOf(tab, path).press(`ControlOrMeta+${where}`);
  await tab.page.keyboard.type(text);
}

async function rename(tab: Tab, name: string, to: string) {
  await tab.button(`Actions for ${name}`).click();
  await tab.page.getByRole('menuitem', { name: 'Rename' }).click();
  await tab.page.getByRole('dialog').getByLabel('Name').fill(to);
  await tab.button('Rename').click();
}

test('the editor follows its file through a rename, a rename of its directory, Undo and Redo', async ({
  tab,
  work,
}) => {
  const folder = await work({ 'src/a.txt': 'same\n', 'src/twin.txt': 'same\n' });
  await tab.go('/files');
  await tab.button('src').click();
  await tab.button('a.txt').click();
  await type(tab, 'src/a.txt', 'one');
  await rename(tab, 'a.txt', 'b.txt');
  await type(tab, 'src/b.txt', ' two');
  await rename(tab, 'src', 'lib');
  await expect(editorOf(tab, 'lib/b.txt')).toContainText('one two');

  await tab.button('Your edits').click();
  const history = tab.page.getByRole('dialog');
  await history.getByRole('button', { name: 'Undo' }).first().click();
  await expect(tab.page).toHaveURL(/src%2Fb\.txt/);
  await history.getByRole('button', { name: 'Redo' }).click();
  await expect(tab.page).toHaveURL(/lib%2Fb\.txt/);
  await history.getByRole('button', { name: 'Close' }).click();
  await tab.button('Save').click();
  await expect(tab.button('Save')).toBeHidden();
  expect(folder.snapshot()).toEqual({ 'lib/b.txt': 'same\none two', 'lib/twin.txt': 'same\n' });
});

test("the panel's editor follows the agent's move, and merges what it changed", async ({
  tab,
  model,
  work,
}) => {
  const folder = await work({ 'a.txt': lines('old', 'last') });
  await tab.page.getByRole('button', { name: /^Changes/ }).click();
  await tab.page.getByRole('tab', { name: 'Files' }).click();
  await tab.button('a.txt').click();
  await type(tab, 'a.txt', 'mine');
  model.will(
    call('rename_file', { path: 'a.txt', new_path: 'b.txt' }),
    call('run_command', { command: 'mv b.txt c.txt' }),
    call('run_command', { command: 'sed -i s/old/new/ c.txt' }),
    say('Moved.'),
  );
  await tab.send('/mode auto');
  await tab.send('Move it');
  await tab.answered('Moved.');
  await expect(editorOf(tab, 'c.txt')).toContainText('mine');
  await tab.button('Save').click();
  await expect(tab.button('Save')).toBeHidden();
  expect(folder.snapshot()).toEqual({ 'c.txt': `${lines('new', 'last')}mine` });
});

test("the panel's editor holds a file's true text, not the agent's placeholders", async ({ tab, work }) => {
  const folder = await work({ 'config.py': `KEY = "${API_KEY}"` });
  await tab.page.getByRole('button', { name: /^Changes/ }).click();
  await tab.page.getByRole('tab', { name: 'Files' }).click();
  await tab.button('config.py').click();
  await type(tab, 'config.py', ' # mine');
  await tab.button('Save').click();
  await expect(tab.button('Save')).toBeHidden();
  expect(folder.read('config.py')).toBe(`KEY = "${API_KEY}" # mine`);
});

test('an edit outlives its file, and a collision on disk is the user’s to settle', async ({ tab, work }) => {
  const folder = await work({ 'src/a.txt': 'a\n', 'b.txt': 'b\n' });
  await tab.go('/files');
  await tab.button('src').click();
  await tab.button('a.txt').click();
  await type(tab, 'src/a.txt', 'one');
  fs.renameSync(folder.path('src'), folder.path('lib'));
  await tab.button('Save').click();
  await expect(tab.main.getByRole('alert')).toContainText('deleted or moved');
  await type(tab, 'src/a.txt', ' two');

  await tab.button('b.txt').click();
  await type(tab, 'b.txt', 'mine ', 'Home');
  folder.write({ 'b.txt': 'theirs\n' });
  await tab.button('Save').click();
  await tab.main.getByText('What the file holds now').click();
  await expect(tab.main.getByText('theirs')).toBeVisible();
  expect(folder.read('b.txt')).toBe('theirs\n');
  await tab.button('Replace it with mine').click();
  await expect(tab.button('Save')).toBeHidden();

  await tab.page.getByRole('region', { name: 'Not saved' }).getByRole('button', { name: 'a.txt' }).click();
  await tab.button('Save it here again').click();
  await expect(tab.button('Save')).toBeHidden();
  expect(folder.snapshot()).toEqual({ 'b.txt': 'mine b\n', 'lib/a.txt': 'a\n', 'src/a.txt': 'a\none two' });
});

test.describe('while the user edits before applying', () => {
  /** Opens the editor on a drafted a.txt and types at its start. The agent then runs `command`. */
  async function editDuring({ tab, model, work }, command: string) {
    const folder = await work({ 'a.txt': lines('first', 'old') });
    const typed = gate();
    model.will(
      call('run_command', { command: 'sed -i s/old/drafted/ a.txt' }),
      () => typed.opened.then(() => call('run_command', { command })),
      say('Done.'),
    );
    await tab.send('/mode review');
    await tab.send('Change it');
    await expect(tab.log).toContainText('Drafted');
    await tab.button('Edit before applying').click();
    await type(tab, 'a.txt', 'my ', 'Home');
    typed.open();
    await expect(tab.page.getByText('Done.')).toBeAttached();
    return folder;
  }

  async function applied(tab: Tab, folder) {
    await expect(tab.page.getByRole('dialog')).toBeHidden();
    // A click that beats the panel's redraw would be refused, as made on an outdated diff.
    await expect(tab.page.getByRole('insertion').filter({ hasText: 'my first' })).toBeVisible();
    await tab.button('Apply all').click();
    await expect(tab.page.getByText('No changes are waiting')).toBeVisible();
    return folder.snapshot();
  }

  test('the agent’s change to other lines is merged, and Escape drops nothing', async ({
    tab,
    model,
    work,
  }) => {
    const folder = await editDuring({ tab, model, work }, 'sed -i s/drafted/later/ a.txt');
    await tab.page.keyboard.press('Escape');
    await expect(tab.page.getByRole('alert')).toHaveText('Your edits are not saved.');
    await tab.button('Keep editing').click();
    await tab.button('Cancel').click();
    await tab.button('Keep for later').click();
    await tab.button('Edit before applying').click();
    await expect(editorOf(tab, 'a.txt')).toContainText('my first');
    await tab.button('Save to the draft').click();
    expect(await applied(tab, folder)).toEqual({ 'a.txt': lines('my first', 'later') });
  });

  for (const [what, command, cause, choice] of [
    ['changes the same line', 'sed -i s/first/theirs/ a.txt', 'the same lines', 'Replace it with mine'],
    ['takes its change back', 'sed -i s/drafted/old/ a.txt', 'left the draft', 'Put mine in the draft'],
    ['deletes the file', 'rm a.txt', 'now deletes', 'Put mine in the draft'],
  ]) {
    test(`the text is kept if the agent ${what}`, async ({ tab, model, work }) => {
      const folder = await editDuring({ tab, model, work }, command);
      await tab.button('Save to the draft').click();
      await expect(tab.page.getByRole('alert')).toContainText(cause);
      await tab.button(choice).click();
      expect(await applied(tab, folder)).toEqual({ 'a.txt': lines('my first', 'drafted') });
    });
  }

  test('the edit follows a rename in the draft', async ({ tab, model, work }) => {
    const folder = await editDuring({ tab, model, work }, 'mv a.txt b.txt');
    await tab.button('Save to the draft').click();
    expect(await applied(tab, folder)).toEqual({ 'b.txt': lines('my first', 'drafted') });
  });
});
