import { createHash } from 'node:crypto';
import { json } from 'node:stream/consumers';
import { API_KEY, expect, test } from '../support/app';
import { listen } from '../support/http';
import { call, calls, delta, never, say, startModelServer } from '../support/model-server';

const refuse = (status: number, message: string) => ({ status, body: { error: { message } } });

test('the connection test names a blocking server and a wrong format, and the list feeds the picker', async ({
  app,
}) => {
  const blocking = await startModelServer({ cors: false });
  const models = [{ id: 'big', max_input_tokens: 200_000 }, { id: 'small' }];
  const server = await startModelServer({ format: 'responses', models });
  const tab = await app.open('/settings/providers/new');
  const { page } = tab;
  await page.getByLabel('Provider', { exact: true }).selectOption('Ollama');
  await expect(page.getByLabel('Base URL')).toHaveValue(/11434/);
  await page.getByLabel('Base URL').fill(blocking.baseUrl);
  await page.getByLabel('Model').fill('small');
  await tab.button('Test connection').click();
  await expect(page.getByRole('alert')).toContainText(/CORS[^]*OLLAMA_ORIGINS=http:\/\/127/);

  server.will(say('OK'), say('OK'));
  await page.getByLabel('Base URL').fill(server.baseUrl);
  await tab.button('Test connection').click();
  await tab.button('Use that').click();
  await tab.button('Test connection').click();
  await expect(page.getByText('It works')).toBeVisible();
  await tab.button('Save').click();

  await tab.send('/model bi');
  await expect(page.getByRole('option')).toHaveText([/big200K context · vision unknown · price unknown/]);
  await page.getByRole('combobox', { name: 'Search by name' }).press('Enter');
  await tab.button('big').click();
  await page.getByRole('menuitemradio', { name: 'High' }).click();
  await expect(tab.button('big High')).toBeVisible();
  server.will(say('Hello.'));
  await tab.send('Hi');
  await tab.answered('Hello.');
  expect(JSON.parse(server.bodies[2] ?? '')).toMatchObject({ model: 'big', reasoning: { effort: 'high' } });

  const weather = (city: string): [string, object] => ['get_weather', { city }];
  server.will(
    say('1 2 3'),
    calls(weather('Paris')),
    calls(weather('Paris'), weather('Tokyo')),
    refuse(400, 'Images are not supported'),
  );
  await tab.go('/settings/providers');
  await tab.button('Details').first().click();
  await tab.button('Probe').click();
  await expect(page.getByRole('list', { name: 'Profile' })).toContainText(/Parallel tools: yes.*Vision: no/);
  expect(server.faults).toEqual([]);
  for (const each of [blocking, server]) each.close();
});

test('signed thinking survives a reload, and the chat goes on with another provider', async ({
  tab,
  model,
  work,
}) => {
  const claude = await startModelServer({ format: 'anthropic' });
  await tab.addModel(claude.origin, 'thinker', 'anthropic');
  await tab.go('/chat/new');
  await work({});
  await tab.send('/model thinker');
  claude.will(
    [delta({ reasoning_content: 'A plan' }), ...call('write_file', { path: 'a.txt', content: 'a' })],
    say('Written.'),
  );
  await tab.send('Write it');
  await expect(tab.button('Approve')).toBeVisible();
  await tab.page.reload();
  await tab.button('Approve').click();
  await tab.answered('Written.');
  expect(claude.bodies[1]).toMatch(/"thinking":"A plan","signature":"[^"]+"/);

  model.will(say('Over here.'));
  await tab.send('/model scripted');
  await tab.send('And you?');
  await tab.answered('Over here.');
  expect(model.bodies[0]).not.toContain('A plan');
  expect(claude.faults).toEqual([]);
  claude.close();
});

test('a retry shows its reason and countdown, and can be hurried or cancelled', async ({ tab, model }) => {
  await tab.put('settings', [{ key: 'retries', value: 5, updatedAt: 0 }]);
  const busy = refuse(429, 'Try again in 10m');
  model.will(busy, busy, say('Finally.'), busy);
  await tab.send('Hi');
  await expect(tab.page.getByRole('timer')).toHaveText(/in \d+:\d\d/);
  await tab.button('Retry now').click();
  await expect(tab.page.getByText(/limiting the rate[^]*Retry 2 of 5/)).toBeVisible();
  await tab.button('Retry now').click();
  await tab.answered('Finally.');
  await tab.send('Again');
  await tab.button('Cancel').click();
  await expect(tab.button('Stop')).toBeHidden();
  expect(model.requests).toHaveLength(4);
});

test('a passphrase hides the key at rest, is shared by open tabs, and is asked for after the last', async ({
  app,
  tab,
  model,
}) => {
  await tab.go('/settings/providers');
  await tab.button('Set a passphrase').click();
  await tab.page.getByLabel('Passphrase', { exact: true }).fill('correct horse');
  await tab.page.getByLabel('Once more').fill('correct horse');
  await tab.button('Encrypt').click();
  await expect(tab.button('Lock now')).toBeVisible();
  expect(JSON.stringify(await tab.rows('secrets'))).not.toContain(API_KEY);

  await tab.go('/chat/new');
  await tab.page.reload();
  model.will(say('Unlocked.'), say('Shared.'));
  await tab.send('Hi');
  await tab.page.getByLabel('Passphrase').fill('correct horse');
  await tab.button('Unlock').click();
  await tab.answered('Unlocked.');

  const second = await app.open();
  await second.send('And here');
  await second.answered('Shared.');
  expect(model.keys).toEqual([`Bearer ${API_KEY}`, `Bearer ${API_KEY}`]);
});

test('signing in with OpenRouter trades the code once, with the verifier of its challenge', async ({
  app,
}) => {
  let challenge: string | null = null;
  const exchanges: boolean[] = [];
  const router = await listen(async (request, response) => {
    const url = new URL(request.url ?? '', 'http://host');
    response
      .setHeader('access-control-allow-origin', '*')
      .setHeader('access-control-allow-headers', 'content-type');
    if (url.pathname === '/auth') {
      challenge = url.searchParams.get('code_challenge');
      return response
        .writeHead(302, { location: `${url.searchParams.get('callback_url')}?code=one-time` })
        .end();
    }
    if (request.method !== 'POST' || url.pathname !== '/api/v1/auth/keys') return response.end();
    const body = (await json(request)) as { code: string; code_verifier: string };
    exchanges.push(
      body.code === 'one-time' &&
        createHash('sha256').update(body.code_verifier).digest('base64url') === challenge,
    );
    return response.end(JSON.stringify({ key: 'sk-or-granted' }));
  });
  const tab = await app.open('/settings/providers/new-openrouter');
  await tab.page.getByLabel('Base URL').fill(`${router.origin}/api/v1`);
  await tab.button('Sign in with OpenRouter').click();
  await expect(tab.page.getByRole('heading', { name: 'OpenRouter' })).toBeVisible();
  expect(tab.page.url()).not.toContain('one-time');
  expect(exchanges).toEqual([true]);
  expect(await tab.rows('secrets')).toMatchObject([{ value: 'sk-or-granted' }]);
  expect(JSON.stringify(await tab.rows('audit'))).not.toMatch(/one-time|sk-or-granted/);
  router.close();
});

test('what stands in a run’s way is shown truly: a missing price, a cap, a long wait and an early Stop', async ({
  tab,
  model,
}) => {
  const { page } = tab;
  await tab.go('/settings/models');
  await page.getByLabel('Cap for each chat').fill('0.015');
  await page.keyboard.press('Enter');
  await tab.go('/chat/new');
  await tab.send('Hello');
  await expect(page.getByText('the price of scripted is unknown')).toBeVisible();
  model.will({ status: 429, body: { error: { message: 'Try again in 1 hour.' } } }, [never]);
  await tab.button('Enter its price').click();
  await page.getByLabel('Input price').fill('100');
  await page.getByLabel('Output price').fill('100');
  await tab.button('Save').click();
  await expect(page.getByText(/It asks you to wait until .*\d:\d\d/)).toBeVisible();

  await tab.button('Retry').click();
  await expect.poll(() => model.requests.length).toBe(2);
  await tab.button('Stop').click();
  await expect(tab.log.getByText('Stopped.')).toBeVisible();
  await tab.button('scripted').click();
  await expect(page.getByRole('group', { name: 'Reasoning effort' })).toHaveText(/defaultOffLowMediumHigh$/);
  await page.keyboard.press('Escape');
  model.will(say('Here.'));
  await tab.button('Retry').click();
  await tab.answered('Here.');
  await tab.send('More');
  await expect(page.getByText('reached its spending cap of $0.015.')).toBeVisible();
});

test('a denied permission for the local network is named', async ({ app, model }) => {
  // The app's own port counts as a public site's, so that the model's server is another address space.
  await app.context.close();
  await app.launch({ args: [`--ip-address-space-overrides=${new URL(app.host.origin).host}=public`] });
  const tab = await app.open();
  const session = await tab.page.context().newCDPSession(tab.page);
  await session.send('Browser.setPermission', {
    permission: { name: 'loopback-network' },
    setting: 'denied',
  });
  await tab.addModel(model.baseUrl);
  await tab.send('Hello');
  await expect(tab.page.getByRole('alert')).toContainText('allow “Local network access”');
  expect(model.requests).toEqual([]);
});
