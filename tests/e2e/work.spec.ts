import fs from 'node:fs';
import { expect, test, type Tab } from '../support/app';
import { drop } from '../support/browser';
import { verdict } from '../support/furnish';
import { call, calls, gate, never, say } from '../support/model-server';

const region = (tab: Tab, name: string) => tab.page.getByRole('region', { name, exact: true });
const link = (tab: Tab, name: string) => tab.main.getByRole('link', { name });

async function enter(tab: Tab, label: string, text: string) {
  await tab.page.getByRole('textbox', { name: label }).fill(text);
  await tab.page.keyboard.press('Enter');
}

test('an idea is evaluated, promoted, worked on, sent back and applied', async ({ app, tab, model }) => {
  const folder = app.folder({ 'hello.txt': 'hello\n', 'package.json': '{"dependencies":{"react":"^19"}}' });
  await tab.go('/ideas');
  await enter(tab, 'Capture an idea', 'Greet warmly #ux');
  await link(tab, 'Greet warmly').click();
  model.will(say('People like it.'), say('Few will notice.'), verdict('drop'), verdict('pursue'));
  await tab.button('Evaluate').click();
  const chart = tab.page.getByRole('img', { name: 'Value 8, Feasibility 9' });
  await expect(chart).toBeVisible();
  await expect(region(tab, 'Evaluation')).toContainText('Pursue · 7.2');

  await tab.button('Promote to project').click();
  await tab.button('Create project').click();
  await expect(link(tab, 'Change the greeting')).toBeVisible();
  await drop(tab.page.getByRole('group', { name: 'Bind a folder' }), folder.root);
  await expect(region(tab, 'Folder')).toContainText('React');
  await tab.button('Edit: Instructions').click();
  await tab.page.getByRole('textbox', { name: 'Instructions' }).fill('Use lower case.');
  await tab.button('Save').click();
  await expect(tab.button('Edit: Instructions')).toBeVisible();

  await link(tab, 'Change the greeting').click();
  await expect(chart).toBeVisible();
  await enter(tab, 'Add a criterion', 'It sounds warm');
  await expect(tab.page.getByLabel('Criterion', { exact: true })).toHaveValue('It sounds warm');
  const patch = (from: string, to: string) =>
    call('patch_file', { path: 'hello.txt', old_text: from, new_text: to });
  const thinking = gate();
  model.will(call('read_file', { path: 'hello.txt' }), patch('hello', 'hi'), [
    thinking.opened,
    ...say('Changed.'),
  ]);
  await tab.button('Start with agent').click();
  await expect(tab.log).toContainText('It sounds warm');
  await tab.go('/tasks');
  await expect(region(tab, 'In progress')).toContainText('Running');
  thinking.open();
  await region(tab, 'In review').getByRole('link').click();
  expect(JSON.stringify(model.requests.at(-1))).toMatch(/Use lower case.*Greet warmly/);

  model.will(patch('hi', 'welcome'), say('Warmer now.'));
  await tab.page.getByRole('textbox', { name: 'Comments' }).fill('Warmer, please');
  await tab.button('Send back').click();
  await expect(region(tab, 'Review')).toContainText('Warmer now.');
  await expect(region(tab, 'Sent back once')).toContainText('Warmer, please');
  expect(folder.read('hello.txt')).toBe('hello\n');
  await tab.button('Apply all').click();
  await expect(tab.button('Status: Done')).toBeVisible();
  expect(folder.read('hello.txt')).toBe('welcome\n');

  await tab.go('/');
  await expect(region(tab, 'Tasks').getByRole('link', { name: 'Done' })).toContainText('1');
  await expect(region(tab, 'Usage')).toContainText('scripted');
});

test('cards move by keyboard and by drag, and of two tabs that race on one only the first wins', async ({
  app,
}) => {
  const first = await app.open('/tasks');
  await enter(first, 'Add a task', 'Alpha');
  await enter(first, 'Add a task', 'Beta');
  await link(first, 'Beta').press('Shift+ArrowUp');
  await expect(region(first, 'To do').getByRole('link')).toHaveText(['Beta', 'Alpha']);
  const card = (name: string) => first.page.getByRole('article', { name });
  await card('Beta').dragTo(region(first, 'Done'));
  await expect(first.page.getByRole('alert')).toContainText('In progress, Blocked, Cancelled');
  await first.button('Dismiss').click();
  await card('Beta').dragTo(region(first, 'Blocked'));
  await expect(region(first, 'Blocked')).toContainText('Beta');

  // The first tab holds the card while the second moves it.
  const second = await app.open('/tasks');
  await card('Alpha').hover();
  await first.page.mouse.down();
  await region(first, 'Blocked').hover();
  await region(first, 'Blocked').hover();
  await link(second, 'Alpha').press('Shift+ArrowRight');
  await expect(region(second, 'In progress').getByRole('link')).toBeFocused();
  await expect(region(first, 'In progress')).toContainText('Alpha');
  await first.page.mouse.up();
  await expect(first.page.getByRole('alert')).toContainText('It is now: In progress');
  await expect(region(first, 'Blocked')).not.toContainText('Alpha');
});

test('imported projects go to the trash with their tasks, come back, and are purged without their folders', async ({
  app,
}) => {
  const parent = app.folder({ 'api/go.mod': '', 'web/package.json': '{}', 'notes/a.txt': '' }, 'code');
  const tab = await app.open('/projects');
  const dropParent = () => drop(tab.page.getByRole('group', { name: 'Find projects' }), parent.root);
  await expect(tab.main).toContainText('No projects yet');
  await dropParent();
  await tab.button('Import 2 projects').click();
  await expect(link(tab, 'api')).toBeVisible();
  await dropParent();
  await tab.button('Import 2 projects').click();
  await expect(tab.page.getByText('Skipped 2')).toBeVisible();

  await link(tab, 'api').click();
  await enter(tab, 'Add a task', 'Write docs');
  await expect(link(tab, 'Write docs')).toBeVisible();
  await tab.button('Move to the trash').click();
  await expect(tab.page).toHaveURL(/projects$/);
  await tab.go('/trash');
  await tab.main.getByRole('button', { name: 'Restore' }).click();
  await expect(tab.main).toContainText('The trash is empty');
  await tab.page.keyboard.press('Control+k');
  await tab.page.getByRole('combobox', { name: 'Find or run' }).fill('docs write');
  await expect(tab.page.getByRole('listbox').getByRole('option', { selected: true })).toHaveText(
    'Write docs',
  );
  await tab.page.keyboard.press('Enter');
  await expect(tab.button('Start with agent')).toBeVisible();

  await tab.go('/projects');
  await link(tab, 'api').click();
  await tab.button('Move to the trash').click();
  await expect(tab.page).toHaveURL(/projects$/);
  await tab.go('/trash');
  await tab.button('Empty the trash').click();
  await tab.page.getByRole('dialog').getByRole('button', { name: 'Erase for good' }).click();
  await expect(tab.main).toContainText('The trash is empty');
  expect(await tab.rows('tasks')).toEqual([]);
  expect(Object.keys(parent.snapshot())).toHaveLength(3);
});

test('a plan opens the panel, and a sub-agent asks on its parent’s card across a reload', async ({
  tab,
  model,
  work,
}) => {
  const folder = await work({});
  model.will(
    calls(
      ['task_manager', { action: 'create', title: 'Write a note' }],
      ['delegate', { task: 'Write note.txt' }],
    ),
    call('write_file', { path: 'note.txt', content: 'note\n' }),
    say('Child report.'),
    say('All done.'),
  );
  await tab.send('Do it');
  await expect(tab.page.getByRole('textbox', { name: 'Step', exact: true })).toHaveValue('Write a note');
  await enter(tab, 'Add a step', 'Check it');
  await expect(tab.page.getByText('0 of 2 finished')).toBeVisible();
  await expect(tab.button('Approve')).toBeVisible();
  const address = tab.page.url();
  await tab.go('/home');
  await tab.page.reload();
  await expect(region(tab, 'Waiting for you')).toContainText('Write note.txt');
  await tab.page.goto(address);
  await tab.button('Approve').click();
  await tab.answered('All done.');
  expect(folder.read('note.txt')).toBe('note\n');
  expect(JSON.stringify(model.requests.at(-1))).toMatch(/Child report.*Check it/);
  expect(await tab.rows('chats')).toHaveLength(2);
  await link(tab, 'Open the sub-agent’s chat').click();
  await expect(link(tab, 'Parent chat')).toBeVisible();
});

test('a file tool runs by hand with no model, and the audit exports it', async ({ app }) => {
  const folder = app.folder({});
  const tab = await app.open('/tools/write_file');
  await expect(tab.button('Use a folder')).toBeVisible();
  await drop(tab.page.getByRole('group', { name: 'Use a folder' }), folder.root);
  await expect(tab.page.getByLabel('In the chat')).toHaveValue(/-/);
  await tab.page.getByLabel('path', { exact: true }).fill('a.txt');
  await tab.page.getByLabel('content', { exact: true }).fill('a;=1+1');
  await tab.button('Run').click();
  await expect(tab.main).toContainText('not yet on the disk');
  expect(folder.has('a.txt')).toBe(false);
  await tab.button('Apply all').click();
  await expect.poll(() => folder.read('a.txt')).toBe('a;=1+1');

  await tab.go('/audit');
  await expect(tab.main).toContainText('write_file');
  await expect(tab.main).not.toContainText('list_operations');
  await tab.page.getByRole('searchbox').fill('write_file');
  await expect(tab.page.getByRole('row')).toHaveCount(2);
  const [saved] = await Promise.all([tab.page.waitForEvent('download'), tab.button('Export CSV').click()]);
  expect(fs.readFileSync(await saved.path(), 'utf8')).toMatch(
    /^\uFEFFtime,.*\r\n.*"write_file","user".*a;'=1\+1.*\r\n$/,
  );
});

test('an evaluation that is cancelled, or loses its tab, has no scores, and the agent’s card names the idea', async ({
  tab,
  model,
}) => {
  await tab.go('/ideas');
  await enter(tab, 'Capture an idea', 'Gift cards');
  await link(tab, 'Gift cards').click();
  model.will([never], [never]);
  await tab.button('Evaluate').click();
  await expect.poll(() => model.requests).toHaveLength(1);
  await tab.button('Cancel').click();
  await expect(region(tab, 'Evaluation')).toContainText('was cancelled');
  await tab.button('Evaluate').click();
  await expect.poll(() => model.requests).toHaveLength(2);
  await tab.page.reload();
  await expect(region(tab, 'Evaluation')).toContainText('Its tab closed');
  await expect(region(tab, 'Earlier evaluations')).toContainText('No scores');

  const [{ id }] = await tab.rows('ideas');
  model.will(call('use_tool', { name: 'evaluate_idea', input: { id } }));
  await tab.go('/chat/new');
  await tab.send('Evaluate it');
  await expect(region(tab, 'Evaluate an idea')).toContainText('Gift cards');
  await expect(region(tab, 'Evaluate an idea')).not.toContainText(id);
});
