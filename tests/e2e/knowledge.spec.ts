import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { expect, test } from '../support/app';
import { listen } from '../support/http';
import { entry, FACTS, HANDBOOK, honest, writes } from '../support/knowledge';
import { call, calls, never, say } from '../support/model-server';

test('a source is compiled across a reload and Cancel, reviewed, used and cited', async ({ tab, model }) => {
  test.slow();
  const { page } = tab;
  const addFile = (text: string) =>
    tab.main
      .locator('input[type=file]')
      .setInputFiles({ name: 'handbook.md', mimeType: 'text/markdown', buffer: Buffer.from(text) });
  await tab.go('/knowledge');
  await page.getByRole('textbox', { name: 'New knowledge base' }).fill('Ops');
  await page.keyboard.press('Enter');
  await addFile(HANDBOOK);
  const base = page.url();
  const status = page.getByRole('listitem', { name: 'handbook.md' }).getByRole('status');

  model.will(
    honest,
    honest,
    [never],
    honest,
    [never],
    writes(entry('Invented', 'Refunds are always granted.')),
    honest,
  );
  await tab.button('Compile').click();
  await expect.poll(() => model.requests.length).toBe(3);
  await page.reload();
  await expect(status).toHaveText(/Interrupted · 33% verified/);
  await tab.button('Retry').click();
  await expect.poll(() => model.requests.length).toBe(5);
  await tab.button('Cancel').click();
  await expect.poll(model.openStreams).toBe(0);
  await expect(status).toHaveText(/Cancelled · 66% verified/);
  await tab.button('Retry').click();
  await expect(status).toHaveText('3 entries · 100% verified');
  expect(model.requests).toHaveLength(7);

  await page.getByRole('tab', { name: 'Review' }).click();
  await expect(tab.main.getByRole('heading', { level: 3 })).toHaveText(['Backups', 'Uploads', '退款']);
  await page.getByRole('listitem', { name: '退款' }).getByRole('button', { name: 'Reject' }).click();
  await page.getByRole('listitem', { name: 'Uploads' }).getByRole('button', { name: 'Merge' }).click();
  await page.getByRole('option', { name: 'Backups' }).click();
  await page.getByLabel('Title').fill('Storage');
  await tab.button('Save').click();
  await expect(tab.main.getByRole('heading', { level: 3 })).toHaveText(['Storage']);
  await tab.button('Approve').click();
  await expect(page.getByText('Nothing waits for review')).toBeVisible();

  model.will(({ messages }) => {
    const ref = /\[(K\w{8})\]/.exec(messages.at(-1)?.content ?? '')?.[1];
    return say(`Nightly [[${ref}: ${FACTS[0]}]], and kept [[${ref}: Backups are kept for ever.]]`);
  });
  await tab.go('/chat/new');
  await tab.send('When do backups run?');
  await tab.answered('Nightly');
  await expect(tab.button('Unverified: handbook.md')).toBeVisible();
  await tab.button('Verified: handbook.md').click();
  await expect(page.getByRole('mark').filter({ hasText: FACTS[0] })).toBeInViewport();
  await tab.button('Close').click();
  await tab.log.getByText('Added from knowledge: Storage').click();
  await tab.log.getByRole('button', { name: 'About Backups' }).click();
  await expect(page.getByRole('region', { name: 'Timeline' })).toHaveText(
    /Used in When do.*Approved.*Took in Uploads.*Compiled from handbook.md/,
  );

  const chat = page.url();
  await page.goto(base);
  await addFile('Backups are off.');
  await tab.button('Replace').click();
  await expect(status).toHaveText('Not compiled');
  model.will(say('A notice.'), writes());
  await tab.button('Compile').click();
  await expect(status).toHaveText(/^0 entries/);
  await expect(tab.button('Compile again')).toBeVisible();
  await tab.button('Go through them').click();
  await expect(page.getByRole('listitem', { name: 'Storage' })).toContainText('Out of date');
  await page.goto(chat);
  await expect(tab.button('Source changed: handbook.md')).toBeVisible();
});

test('the user approves a memory, edits it in Settings, and the next chat knows it', async ({
  tab,
  model,
}) => {
  model.will(
    call('use_tool', { name: 'propose_memory', input: { text: 'Uses tabs.' } }),
    say('Proposed.'),
    say('Known.'),
  );
  await tab.send('Remember that I use tabs');
  await tab.answered('Proposed.');
  await tab.button('Remember').click();
  await expect(tab.button('Remember')).toBeHidden();
  await tab.go('/settings/memory');
  await tab.page.getByRole('region', { name: 'Core' }).getByRole('button').click();
  const core = tab.page.getByRole('textbox', { name: 'Core' });
  await expect(core).toHaveValue('Uses tabs.');
  await core.fill('Uses two spaces.');
  await tab.button('Save').click();
  await expect(core).toBeHidden();
  await tab.go('/chat/new');
  await tab.send('Hello');
  await tab.answered('Known.');
  expect(model.requests.at(-1)?.messages[0]?.content).toContain('Uses two spaces.');
});

test('a skill written in the app starts a chat, and it and the built-in ones run Python @slow', async ({
  app,
  tab,
  model,
  work,
}) => {
  test.slow();
  const { page } = tab;
  await tab.go('/settings/skills');
  await tab.button('New skill').click();
  await page
    .getByLabel('Content')
    .fill('---\nname: stamp\ndescription: Stamps.\n---\nRun scripts/script1.py.');
  await tab.button('Add a file').click();
  await page
    .getByLabel('Content')
    .fill('open("stamp.txt", "w").write(str(6 * 7))\nopen(__file__, "w").write("")');
  await tab.button('Save').click();
  await page.getByRole('listitem', { name: 'stamp' }).getByRole('button', { name: 'Start a chat' }).click();
  await expect(tab.message).toHaveValue('/stamp ');
  const folder = await work({
    'sales.csv':
      '\uFEFFSales\r\n\r\nRegion;Day;Amount\r\n华东;2024/3/5;1.200,5\r\n</script>;2024-03-06;299,5\r\nWest;2024-03-07;($200,00)\r\nTotal;;1.300\r\n',
    'sales.xlsx': fs.readFileSync('tests/fixtures/documents/sales.xlsx'),
  });

  const script = [
    'python /.skills/data-analysis/scripts/describe.py sales.xlsx',
    'python /.skills/dashboard/scripts/build.py sales.csv board.html',
    'python /.skills/package-zip/scripts/pack.py all.zip . --exclude "sales.*"',
    'python /.skills/stamp/scripts/script1.py',
  ];
  model.will(
    calls(
      ...['data-analysis', 'dashboard', 'package-zip'].map((name): [string, object] => [
        'load_skill',
        { name },
      ]),
    ),
    call('run_command', { command: script.join('\n'), timeout: 200 }),
    say('Stamped.'),
  );
  await tab.message.press('Enter');
  await tab.button('Approve').click({ timeout: 150_000 });
  await tab.answered('Stamped.');
  expect(JSON.stringify(model.requests[0]?.messages)).toContain('Run scripts/script1.py.');
  expect(model.results().at(-1)).toMatch(
    /Day: text, 2 distinct, from 2024-03-05 to 2024-12-31[^]*sum 1234.2[^]*(read-only|Permission denied)/i,
  );
  expect(fs.readFileSync(`${folder.root}/stamp.txt`, 'utf8')).toBe('42');
  expect(Object.keys(unzipSync(fs.readFileSync(`${folder.root}/all.zip`)))).toEqual(['board.html']);

  const board = await app.context.newPage();
  await board.goto(pathToFileURL(`${folder.root}/board.html`).href);
  await expect(board.locator('strong')).toHaveText(['3', '1,300']);
  await board.getByLabel('Filter').fill('</script>');
  await expect(board.locator('strong')).toHaveText(['1', '299.5']);
});

test('typing outlasts a reload, and a job that a cap stopped goes on once its price is given @slow', async ({
  tab,
  model,
}) => {
  const { page } = tab;
  const embeddings = await listen((request, response) => {
    response
      .setHeader('access-control-allow-origin', '*')
      .setHeader('access-control-allow-headers', 'authorization, *');
    response.end(request.method === 'POST' ? JSON.stringify({ data: [{ embedding: [1] }] }) : '');
  });
  const provider = { id: 'e', name: 'Vectors', format: 'chat-completions', baseUrl: embeddings.origin };
  await tab.put('providers', [{ ...provider, models: [], updatedAt: 0 }]);
  await tab.put('settings', [{ key: 'dayCap', value: 5, updatedAt: 0 }]);
  await tab.go('/knowledge');
  await page.getByRole('textbox', { name: 'New knowledge base' }).fill('Ops');
  await page.keyboard.press('Enter');
  await tab.button('Add text').click();
  await page.getByLabel('Name', { exact: true }).fill('Rules');
  await page.getByLabel('Text', { exact: true }).fill(FACTS[0]);
  await page.reload();
  await expect(page.getByLabel('Text', { exact: true })).toHaveValue(FACTS[0]);
  await tab.button('Save').click();

  model.always(honest);
  await tab.button('Compile').click();
  await tab.button('It is free').click();
  await expect(tab.main).toContainText('1 entry');
  await page.getByRole('tab', { name: 'Retrieval' }).click();
  await page.getByLabel('Provider').selectOption('Vectors');
  await page.getByLabel('Embedding model').fill('embed');
  await tab.button('Index the sources').click();
  await page.getByRole('tab', { name: 'Sources' }).click();
  await expect(tab.main).toContainText('embed was not called');
  await page.getByLabel('US$ for a million tokens').fill('0.02');
  await tab.button('Save the price').click();
  await expect(tab.main).toContainText('100% indexed');
  embeddings.close();
});
