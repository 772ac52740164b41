import { DIST, expect, test, type Tab } from '../support/app';
import { scratchDirectory } from '../support/folder';
import { call, say } from '../support/model-server';
import { nextBuild } from '../support/next-build';

let next: ReturnType<typeof scratchDirectory>;
test.beforeAll(() => void nextBuild((next = scratchDirectory()).root));
test.afterAll(() => next.remove());

const echo = () => call('run_command', { command: 'echo $((6 * 7))' });
const why = (tab: Tab) => tab.page.getByText('has replaced parts that this tab needs');
const paused = (tab: Tab) => tab.page.getByText('Paused until you update');

async function update(tab: Tab) {
  await Promise.all([tab.page.waitForEvent('load'), tab.button('Update').click()]);
  await expect(tab.page.locator('script[src*="start-next"]')).toBeAttached();
  await expect(tab.main).toBeVisible();
  await expect(tab.button('Update')).toBeHidden();
}

/** Has the model make a call that pauses the run, updates, and sees the same call through. */
async function pausesThenWorks(tab: Tab, model, makeCall: typeof echo, result: string) {
  model.will(makeCall());
  await tab.send('Go on');
  await expect(why(tab)).toBeVisible();
  await expect(paused(tab)).toBeVisible();
  await expect(tab.button('Continue')).toBeHidden();
  await tab.message.fill('Not sent yet');
  await update(tab);
  await expect(tab.message).toHaveValue('Not sent yet');
  model.will(makeCall(), say('It worked.'));
  await tab.button('Continue').click();
  await tab.answered('It worked.');
  expect(model.results().slice(-2)).toEqual([
    expect.stringContaining('Try again'),
    expect.stringContaining(result),
  ]);
}

async function talk(tab: Tab, model, ...first: ReturnType<typeof echo>[]) {
  model.will(...first, say('Hello.'));
  await tab.send('Hi');
  await tab.answered('Hello.');
}

test.describe('without an offline copy', () => {
  for (const [part, makeCall, result] of [
    ['the code for commands', echo, '42'],
    ['the search worker', () => call('search_files', { pattern: 'pear' }), 'a.html'],
    ['the document reader', () => call('read_file', { path: 'a.html' }), '# pear'],
  ] as const) {
    test(`a run that needs ${part} pauses for the update`, async ({ app, tab, model, work }) => {
      // Reading ahead would start this build's search worker while the host still has it.
      app.withheld = /\/search-[\w-]{8}\.js$/;
      await work({ 'a.html': '<h1>pear</h1>' });
      await talk(tab, model);
      app.deploy(next.root);
      await pausesThenWorks(tab, model, makeCall, result);
    });
  }

  test('a first message that is being typed is still there after the update', async ({
    app,
    tab,
    model,
    work,
  }) => {
    await work({});
    app.deploy(next.root);
    await tab.message.fill('Hi');
    await expect(why(tab)).toBeVisible();
    await update(tab);
    await expect(tab.message).toHaveValue('Hi');
    await expect(tab.button('project')).toBeVisible();
    model.will(say('Hello.'));
    await tab.message.press('Enter');
    await tab.answered('Hello.');
  });

  test('a message waits for the code that calls the model, and is then answered', async ({
    app,
    tab,
    model,
  }) => {
    await talk(tab, model);
    await tab.page.reload();
    await tab.answered('Hello.');
    app.deploy(next.root);
    await tab.send('Go on');
    await expect(paused(tab)).toBeVisible();
    await update(tab);
    model.will(say('Still here.'));
    await tab.button('Continue').click();
    await tab.answered('Still here.');
  });

  test('a command that needs Python pauses before it starts, on a host that answers every path', async ({
    app,
    tab,
    model,
  }) => {
    await talk(tab, model, echo());
    app.deploy(next.root, { single: true });
    model.will(call('run_command', { command: 'python -c "print(1)"' }));
    await tab.send('Go on');
    await expect(paused(tab)).toBeVisible();
  });

  test('a screen that was not loaded yet opens after the update', async ({ app, tab }) => {
    app.deploy(next.root);
    await tab.go('/ideas');
    await expect(why(tab)).toBeVisible();
    await update(tab);
    await expect(tab.page.getByRole('heading', { name: 'Ideas', exact: true })).toBeVisible();
  });

  test('a search whose worker is gone ends, and says why', async ({ app, tab }) => {
    await tab.page.keyboard.press('Control+k');
    const field = tab.page.getByRole('dialog').getByRole('combobox').first();
    await expect(field).toBeVisible();
    app.deploy(next.root);
    await field.fill('pear');
    await expect(why(tab)).toBeVisible();
    await expect(tab.page.getByText('Searching')).toBeHidden();
  });

  test('a host that is out of reach is not taken for an update', async ({ app, tab }) => {
    app.host.close();
    const checked = tab.page.waitForEvent('requestfailed', (request) => request.url().includes('index.html'));
    await tab.go('/ideas');
    await checked;
    await expect(tab.page.getByText('check the connection')).toBeVisible();
    await expect(tab.button('Update')).toBeHidden();
  });
});

test.describe('with an offline copy', () => {
  test.use({ offlineCopy: true });
  test.beforeEach(({ tab }) => tab.untilStored());

  test('screens go on working, and the first command pauses for the update @slow', async ({
    app,
    tab,
    model,
  }) => {
    // Only an engine that starts under the offline copy is sure to load from it.
    await tab.page.reload();
    app.deploy(next.root);
    await tab.go('/ideas');
    await expect(tab.page.getByRole('heading', { name: 'Ideas', exact: true })).toBeVisible();
    await tab.go('/chat/new');
    await pausesThenWorks(tab, model, echo, '42');
  });

  test('once another tab has updated, that tab runs the chats and this one is offered the update @slow', async ({
    app,
    tab: old,
    model,
  }) => {
    app.deploy(next.root);
    const fresh = await app.open();
    await fresh.page.evaluate(async () => (await navigator.serviceWorker.ready).update());
    await update(fresh);
    await expect(old.page.getByText('A new version of Deskhand is ready')).toBeVisible();
    for (const answer of ['One.', 'Two.', 'Three.']) {
      model.will(echo(), say(answer));
      await fresh.send('Go on');
      await fresh.answered(answer);
    }
    expect(model.results()).toEqual(['42', '42', '42']);
    await old.go('/ideas');
    await expect(why(old)).toBeVisible();
    await update(old);
  });
});

test('a first visit loads no engine until it is needed, and one that did not load is tried again', async ({
  app,
  model,
}) => {
  const tab = await app.open('/settings/providers/new');
  await tab.page.getByLabel('Base URL').fill(model.baseUrl);
  await tab.page.getByLabel('Model').fill('scripted');
  expect(app.served.join()).not.toContain('/agent-');

  app.deploy(app.scratch);
  await tab.button('Save').click();
  await expect(tab.page.getByText('did not start')).toBeVisible();
  app.deploy(DIST);
  await tab.button('Save').click();
  await expect(tab.page).not.toHaveURL(/providers\/new/);

  // With something stored, it starts by itself.
  await Promise.all([tab.page.waitForEvent('worker'), tab.page.reload()]);
});
