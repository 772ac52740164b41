import { API_KEY, expect, test } from '../support/app';
import { call, delta, gate, never, say } from '../support/model-server';

const append = call('write_file', { path: 'log.txt', content: 'once\n', append: true });

test('a reload keeps the pending approval, the queued message and the unsent text', async ({
  tab,
  model,
  work,
}) => {
  const folder = await work({ 'log.txt': 'start\n' });
  model.will(append, say('Appended.'), say('Second answer.'));
  await tab.send('Append');
  await expect(tab.button('Approve')).toBeVisible();
  await tab.send('And then this');
  await expect(tab.page.getByRole('list', { name: 'Queue' })).toContainText('And then this');
  await tab.message.fill('half a thought');

  await tab.page.reload();
  await expect(tab.message).toHaveValue('half a thought');
  await tab.button('Approve').dblclick();
  await tab.answered('Second answer.');
  expect(folder.read('log.txt')).toBe('start\nonce\n');
  expect(model.requests).toHaveLength(3);
});

test('after kill -9 in mid-run the text is there, the run goes on, and no write repeats', async ({
  app,
  tab,
  model,
  work,
}) => {
  const folder = await work({ 'log.txt': 'start\n' });
  model.will(append, [delta({ content: 'Half an answer' }), never], say('Whole answer.'));
  await tab.send('/mode auto');
  await tab.send('Append');
  await expect.poll(() => tab.rows('partials')).toMatchObject([{ text: 'Half an answer' }]);
  const address = tab.page.url();

  await app.kill();
  await app.launch();
  const again = await app.open(address);
  await again.answered('Whole answer.');
  await expect(again.log).toContainText('Half an answerInterrupted.');
  expect(folder.read('log.txt')).toBe('start\nonce\n');
  expect(model.requests[2]?.messages).toEqual(model.requests[1]?.messages);
});

test('a run that has been dead for over a minute waits for Resume', async ({ app, tab, model }) => {
  model.will([delta({ content: 'Half' }), never], say('Whole answer.'));
  await tab.send('Talk');
  await expect(tab.log).toContainText('Half');
  const address = tab.page.url();
  await app.kill();
  await app.launch();

  // Ages the stored run from a page of the same origin in which the app is not running.
  const again = await app.open(`${tab.url}manifest.webmanifest`);
  const [run] = await again.rows('runs');
  await again.put('runs', [{ ...run, aliveAt: run.aliveAt - 120_000 }]);
  await again.page.goto(address);
  await expect(again.button('Resume')).toBeVisible();
  expect(model.requests).toHaveLength(1);
  await again.button('Resume').click();
  await again.answered('Whole answer.');
});

test('two tabs share one run, and the second takes over when the first closes', async ({
  app,
  tab,
  model,
  work,
}) => {
  const folder = await work({ 'log.txt': 'start\n' });
  const more = gate();
  model.will(
    [delta({ content: 'One, ' }), more.opened, delta({ content: 'two' }), never],
    append,
    say('Finished.'),
  );
  await tab.message.fill('Append');
  await tab.button('Send').dblclick();
  await expect(tab.log).toContainText('One,');

  const second = await app.open(tab.page.url());
  await expect(second.log).toContainText('One,');
  more.open();
  await expect(second.log).toContainText('One, two');
  expect(model.requests).toHaveLength(1);

  await tab.page.close();
  await expect(second.button('Approve')).toBeVisible();
  const third = await app.open(second.page.url());
  await third.button('Approve').click();
  await second.answered('Finished.');
  expect(folder.read('log.txt')).toBe('start\nonce\n');
  expect(model.requests).toHaveLength(3);
  await expect(second.log.getByRole('article', { name: 'You' })).toHaveCount(1);
});

test('chats run side by side, and Stop ends only its own and keeps the text', async ({ tab, model }) => {
  const rest = gate();
  model.will(
    [delta({ content: 'First goes ' }), rest.opened, ...say('on')],
    [delta({ content: 'Second so far' }), never],
  );
  await tab.send('First chat');
  await expect(tab.log).toContainText('First goes');
  await tab.send('/new');
  await expect(tab.page.getByRole('heading', { name: 'New chat' })).toBeVisible();
  await tab.send('Second chat');
  await expect(tab.log).toContainText('Second so far');
  await expect(tab.page.getByRole('img', { name: 'Running' })).toHaveCount(2);

  await tab.button('Stop').click();
  await expect(tab.log).toContainText('Second so farStopped.');
  await expect.poll(model.openStreams).toBe(1);
  rest.open();
  await tab.page.getByRole('link', { name: 'First chat' }).click();
  await tab.answered('First goes on');
});

test('the step limit pauses with Continue, and a refused key fails with Retry', async ({ tab, model }) => {
  await tab.go('/settings/general');
  await tab.page.getByLabel('Step limit').fill('2');
  await tab.page.getByLabel('Your instructions').fill('Be very brief.');
  await tab.page.getByRole('link', { name: 'Chats' }).click();
  model.will(
    call('find_tools', { query: 'one' }),
    call('find_tools', { query: 'two' }),
    { status: 401, body: { error: { message: `Incorrect key: ${API_KEY}` } } },
    say('There.'),
  );
  await tab.send('Look around');
  await expect(tab.page.getByText('Paused at the step limit (2)')).toBeVisible();
  expect(model.requests).toHaveLength(2);
  expect(model.requests[0]?.messages[0]?.content).toContain('Be very brief.');
  expect(model.keys[0]).toBe(`Bearer ${API_KEY}`);

  await tab.button('Continue').click();
  await expect(tab.page.getByRole('alert')).toContainText('refused the API key');
  expect(JSON.stringify([await tab.rows('runs'), await tab.rows('audit')])).not.toContain(API_KEY);
  await tab.button('Retry').click();
  await tab.answered('There.');
});

test('a chat whose first answer is heard before its first step is read still opens @slow', async ({
  tab,
  model,
}) => {
  model.will(say('Hello.'));
  await tab.send('Hi');
  await tab.answered('Hello.');
  const [[chat], [run]] = [await tab.rows('chats'), await tab.rows('runs')];
  const chatId = crypto.randomUUID();
  // The lock keeps the engine off the chat, so that this moment lasts.
  await tab.page.evaluate(
    (name) => void navigator.locks.request(name, () => new Promise(() => {})),
    `deskhand:chat:${chatId}`,
  );
  await tab.put('chats', [{ ...chat, id: chatId, title: 'Early', leafId: null }]);
  await tab.put('runs', [{ ...run, chatId, state: { status: 'running' } }]);
  await tab.go(`/chat/${chatId}`);
  await expect(tab.log.getByRole('status')).toContainText('Working');
  await tab.page.evaluate(
    async (reply) => {
      const heard = new Promise((resolve) => (new BroadcastChannel('deskhand-stream').onmessage = resolve));
      new BroadcastChannel('deskhand-stream').postMessage(reply);
      await heard;
      await new Promise(requestAnimationFrame);
    },
    { chatId, entryId: 'first', model: chat.model, text: 'Hel', reasoning: '' },
  );
  await expect(tab.log).toBeVisible();
});
