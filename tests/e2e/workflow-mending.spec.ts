import { expect, test, type Tab } from '../support/app';
import { drop } from '../support/browser';
import { call, say } from '../support/model-server';

const SLOW = { tag: '@slow' };
const field = (tab: Tab, name: string) => tab.page.getByRole('textbox', { name, exact: true });
const box = (tab: Tab, id: string) => tab.page.getByRole('group', { name: id, exact: true });
const status = (tab: Tab) => tab.page.getByRole('status', { name: 'Status of the run' });
const problems = (tab: Tab) => tab.page.getByRole('list', { name: 'Problems' });

async function enter(tab: Tab, name: string, text: string) {
  await field(tab, name).fill(text);
  await field(tab, name).press('Enter');
}

async function importWorkflow(tab: Tab, graph: object) {
  await tab.go('/workflows');
  const chooser = tab.page.waitForEvent('filechooser');
  await tab.button('Import JSON…').click();
  const buffer = Buffer.from(JSON.stringify({ name: 'Flow', ...graph }));
  await (await chooser).setFiles({ name: 'flow.json', mimeType: 'application/json', buffer });
  await expect(field(tab, 'Name')).toHaveValue('Flow');
}

test(
  'a workflow’s work on a task is reviewed on the task: sent back, merged after a conflict, and done',
  SLOW,
  async ({ app, tab, model, work }) => {
    const other = await work({ 'a.txt': 'other\n' });
    const own = app.folder({ 'a.txt': 'old\n' }, 'own');
    await tab.go('/projects');
    await enter(tab, 'Project name', 'Own');
    await enter(tab, 'Add a task', 'Renew a');
    await expect(tab.main.getByRole('link', { name: 'Renew a' })).toBeVisible();

    await tab.go('/workflows');
    await tab.page.getByRole('button', { name: 'Implement a task' }).click();
    await tab.button('Run').click();
    await tab.page.getByRole('combobox', { name: 'Task' }).selectOption({ label: 'Renew a · Own' });
    await drop(tab.page.getByRole('group', { name: 'Choose a folder' }), own.root);
    await expect(tab.page.getByRole('dialog')).toContainText('a draft of “own”');
    const round = (content: string) => [
      call('write_file', { path: 'a.txt', content }),
      say(`It says ${content}`),
      say('{"criteria":[{"met":true,"reason":"It is new."}]}'),
    ];
    model.will(call('read_file', { path: 'a.txt' }), ...round('new\n'), ...round('newer\n'));
    await tab.page.getByRole('dialog').getByRole('button', { name: 'Run' }).click();
    await expect(tab.button('Apply to the folder')).toBeEnabled();

    await tab.go('/home');
    await tab.main.getByRole('link', { name: 'Renew a' }).click();
    await expect(tab.main).toContainText('It says new');
    await tab.button('Status: In review').click();
    await tab.page.getByRole('menuitem', { name: 'Done' }).click();
    await expect(tab.page.getByRole('alert')).toContainText('not on the disk');
    await field(tab, 'Comments').fill('Newer, please');
    await tab.page.reload();
    await tab.button('Send back').click();
    await expect(tab.main).toContainText('It says newer');

    await tab.button('Status: In review').click();
    await tab.page.getByRole('menuitem', { name: 'Cancelled' }).click();
    await tab.main.getByRole('link', { name: 'Implement a task' }).click();
    await tab.button('Resume').click();
    await tab.main.getByRole('link', { name: 'Renew a' }).click();
    await expect(tab.button('Status: In review')).toBeVisible();

    const { projectId } = (await tab.rows('tasks'))[0];
    await tab.go(`/projects/${projectId}`);
    await tab.page.getByRole('button', { name: /trash/ }).click();
    const [run] = await tab.rows('workflowRuns');
    await tab.go(`/workflows/${run.workflowId}/${run.id}`);
    await tab.button('Restore its task and resume').click();
    await tab.main.getByRole('link', { name: 'Renew a' }).click();
    await expect(tab.page.getByRole('combobox', { name: 'Project' })).toHaveValue(projectId);

    await tab.go(`/chat/${run.nodes.implement.chatId}`);
    await expect(tab.main).toContainText('What you write here goes to its agent.');
    model.will(...round('newest\n'));
    await tab.send('Newest, please');
    await tab.answered('It says newest');
    await expect(tab.page.getByRole('button', { name: /^Changes/ })).toContainText('1');
    await tab.main.getByRole('link', { name: 'Open the run' }).click();
    await expect(status(tab)).toHaveText('Waiting');
    await tab.main.getByRole('link', { name: 'Renew a' }).click();
    await expect(tab.main).toContainText('It says newest');

    own.write({ 'a.txt': 'mine\n' });
    await tab.button('Apply to the folder').click();
    await tab.button('Compare the draft with the disk').click();
    await expect(tab.button('Compare the draft with the disk')).toBeHidden();
    await tab.button('Apply to the folder').click();
    await expect(tab.button('Status: Done')).toBeVisible();
    expect([own.read('a.txt'), other.read('a.txt')]).toEqual(['newest\n', 'other\n']);
  },
);

test(
  'wrong text stays in its field and stops a run, a mended workflow runs anew, and an approval names its task',
  SLOW,
  async ({ tab, model }) => {
    const { page } = tab;
    await tab.put('settings', [{ key: 'policies', value: { delete_task: 'ask' }, updatedAt: 0 }]);
    await importWorkflow(tab, {
      nodes: [
        { id: 'rate', type: 'prompt', prompt: 'Rate it', fields: { score: 'number' } },
        { id: 'file', type: 'operation', name: 'create_task', input: { title: 'Score {{rate.scor}}' } },
        { id: 'ask', type: 'decision', question: 'Drop it?', options: ['Yes', 'No'] },
        { id: 'drop', type: 'operation', name: 'delete_task', input: { id: '{{file.value.dependsOn[0]}}' } },
      ],
      edges: [
        { from: 'rate', to: 'file', when: 'rate.score >= 7 && rate.score <= 10 && 10 - rate.score < 5' },
        { from: 'file', to: 'ask' },
        { from: 'ask', to: 'drop', when: 'ask.choice == "Yes"' },
      ],
    });
    await expect(page.getByRole('button', { name: /^if rate/ })).toContainText('10 - rate.score < 5');
    await problems(tab).getByRole('button', { name: 'rate gives no “scor”' }).click();
    await field(tab, 'Input, as JSON').fill('{\n"title" "Score {{rate.score}}"}');
    await box(tab, 'rate').click();
    await field(tab, 'Fields of the answer').fill('score: int');
    await field(tab, 'Prompt').fill('Rate it well');
    await page.reload();
    await expect(field(tab, 'Prompt')).toHaveValue('Rate it well');
    await expect(field(tab, 'Fields of the answer')).toHaveValue('score: int');
    await expect(problems(tab)).toContainText(/line 2[^]*“int” is no type|“int” is no type[^]*line 2/);
    await tab.button('Run').click();
    await expect(page.getByRole('alert').filter({ hasText: 'cannot run yet' })).toBeVisible();
    await box(tab, 'rate').click();
    await tab.button('Save').click();
    await field(tab, 'Fields of the answer').fill('score: number');
    await box(tab, 'file').click();
    await field(tab, 'Input, as JSON').fill('{"title": "Score {{rate.score}}"}');
    model.will(say('{"score":8}'), say('{"score":9}'));
    await tab.button('Run').click();

    await page.getByRole('radio', { name: 'Yes' }).check();
    await page.getByLabel('Comment').fill('Half a thou');
    await page.reload();
    await expect(page.getByLabel('Comment')).toHaveValue('Half a thou');
    await tab.button('Decide').click();
    await expect(status(tab)).toHaveText('Failed');
    expect(JSON.stringify(model.requests[0])).toContain('Rate it well');
    await page.getByRole('complementary').getByRole('link', { name: 'Edit the workflow' }).click();
    await field(tab, 'Input, as JSON').fill('{"id": "{{file.value.id}}"}');
    await field(tab, 'Input, as JSON').blur();
    await page.goBack();
    await tab.button('Run the new version').click();
    await page.getByRole('radio', { name: 'Yes' }).check();
    await tab.button('Decide').click();
    await expect(page.getByRole('region', { name: 'drop' })).toContainText('Score 9');
  },
);

test(
  'a schedule is chosen in plain words, and its run is mended in place: given a folder, and reconnected',
  SLOW,
  async ({ app, tab }) => {
    const folder = app.folder({ 'a.txt': 'text' });
    await importWorkflow(tab, {
      nodes: [{ id: 'read', type: 'operation', name: 'read_file', input: { path: 'a.txt' } }],
    });
    await tab.page.getByRole('combobox', { name: 'Schedule' }).selectOption('Every week');
    await tab.page.getByRole('combobox', { name: 'Day' }).selectOption('Friday');
    await enter(tab, 'Time', '17:30');
    const times = tab.page.getByRole('list', { name: 'Next runs' }).getByRole('listitem');
    await expect(times).toHaveText(Array.from({ length: 3 }, () => /^Fri.*5:30/));
    await tab.page.getByRole('combobox', { name: 'Schedule' }).selectOption('Other times, as cron');
    await expect(field(tab, 'Cron')).toHaveValue('30 17 * * 5');

    await tab.button('Run').click();
    await expect(tab.page.getByRole('dialog')).toContainText('has no folder yet');
    await tab.page.getByRole('dialog').getByRole('button', { name: 'Run' }).click();
    await expect(status(tab)).toHaveText('Failed');
    await drop(tab.page.getByRole('group', { name: 'Choose a folder' }), folder.root);
    await expect(status(tab)).toHaveText('Done');

    const [setup] = await tab.rows('workflowSetups');
    await app.context.close();
    await app.launch({ folderAccess: false });
    const lapsed = await app.open('/home');
    await expect(lapsed.main).toBeVisible();
    await lapsed.put('workflowSetups', [{ ...setup, dueAt: 1 }]);
    await lapsed.page.reload();
    await lapsed.main.getByRole('link', { name: 'Flow' }).click();
    await expect(lapsed.button('Reconnect')).toBeVisible();
    const address = lapsed.page.url();

    // Headless Chromium cannot show the prompt, so the profile answers it again.
    await app.context.close();
    await app.launch();
    const again = await app.open(address);
    await again.button('Reconnect').click();
    await expect(status(again)).toHaveText('Done');
  },
);

test(
  'Home has one row for a run and its agent, and none once the run is dealt with',
  SLOW,
  async ({ tab, model }) => {
    await importWorkflow(tab, { nodes: [{ id: 'work', type: 'agent', prompt: 'Work.' }] });
    const workflow = tab.page.url();
    const rows = tab.page.getByRole('region', { name: 'Waiting for you' }).getByRole('link');
    async function runUntil(outcome: string) {
      await tab.page.goto(workflow);
      await tab.button('Run').click();
      await expect(status(tab)).toHaveText(outcome);
      await tab.go('/home');
    }

    model.will({ status: 401, body: {} });
    await runUntil('Failed');
    await expect(rows).toHaveText(['Flow']);

    model.will(say('Worked.'));
    await runUntil('Done');
    await expect(tab.main).toContainText('Nothing needs you right now.');
    await expect(rows).toHaveCount(0);

    model.will(call('read_file', { path: '/elsewhere/a.txt' }));
    await runUntil('Waiting');
    await expect(rows).toHaveText(['Flow']);
  },
);
