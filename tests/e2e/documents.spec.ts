import fs from 'node:fs';
import type { Locator } from '@playwright/test';
import { unzipSync } from 'fflate';
import { expect, test } from '../support/app';
import { drop } from '../support/browser';
import { call, calls, say } from '../support/model-server';

const sample = (name: string) => fs.readFileSync(`tests/fixtures/documents/${name}`);

async function downloaded(button: Locator) {
  const [file] = await Promise.all([button.page().waitForEvent('download'), button.click()]);
  return fs.readFileSync(await file.path());
}

test('documents are attached, previewed, read and made', async ({ app, tab, model, work }) => {
  const names = [
    'named-encoding.pdf',
    'sales.xlsx',
    'plan.pptx',
    'scan.pdf',
    'locked.pdf',
    'report.pdf',
    'form.pdf',
  ];
  const folder = await work(Object.fromEntries(names.map((name) => [name, sample(name)])));
  await tab.main.locator('input[type=file]').last().setInputFiles('tests/fixtures/documents/report.docx');
  // The browser knows no type for this file, and none for a folder either.
  await drop(tab.main, app.folder({ Makefile: 'all:\n' }, 'other').path('Makefile'));
  await expect(tab.button('Makefile')).toBeVisible();
  await tab.button('report.docx').click();
  await expect(tab.page.getByRole('complementary').getByRole('cell', { name: '华东' })).toBeVisible();
  expect(await downloaded(tab.button('Download the original'))).toEqual(sample('report.docx'));

  model.will(
    calls(...names.map((path): [string, object] => ['read_file', { path }])),
    calls(
      [
        'create_docx',
        { path: 'out.docx', markdown: '# Sums &amp; more\n\n```mermaid\nflowchart LR\nA --> B\n```' },
      ],
      ['create_xlsx', { path: 'out.xlsx', sheets: [{ rows: [['Total'], [42]] }] }],
      ['create_pptx', { path: 'out.pptx', title: 'Deck', slides: [{ title: 'One', bullets: ['First'] }] }],
    ),
    say('Made.'),
  );
  await tab.send('/mode auto');
  await tab.send('Sum it up');
  await tab.answered('Made.');
  expect(JSON.stringify(model.requests[0]?.messages)).toContain('第三季度收入增长了');
  expect(model.results().join()).toMatch(/没有嵌入字体的中文[^]*¥1,234.50[^]*路线图[^]*seems to be a scan/);
  expect(model.results()[4]).toContain('locked.pdf is encrypted');
  expect(model.results()[5]).toMatch(
    /^## Page 1\n\nQuarterly report\n+第三季度收入增长了 ?12%。[^]*## Page 2\n\nThe outlook is steady/,
  );
  expect(model.results()[6]).toMatch(
    /4,500¹[^]*\| # of seats \| Price \| Tax \|\n.*\n\| 12 \|  \| 3.50 \|[^]*Name +\(Field name: Ann Lee\)\s+\(Field agreed: ☒\)\s+\(Comment: Check this\)\s+\(Image\)/,
  );
  expect(fs.readdirSync(folder.root)).toEqual(expect.arrayContaining(['out.docx', 'out.xlsx', 'out.pptx']));
  expect(Object.keys(unzipSync(folder.bytes('out.docx'))).join()).toMatch(/media\/\w+\.png/);
});

test('a PDF shows its pages, and a changed DOCX the diff of its text', async ({ tab, model, work }) => {
  await work({ 'report.docx': sample('report.docx'), 'report.pdf': sample('report.pdf') });
  model.will(
    call('create_docx', { path: 'report.docx', markdown: '# Quarterly report\n\nThe outlook is poor.' }),
    say('See `report.pdf`.'),
  );
  await tab.send('Rewrite it');
  const change = tab.log.getByRole('region', { name: 'project/report.docx' });
  await expect(change).toContainText(/The outlook is steady[^]*The outlook is poor/);
  await change.getByRole('button', { name: 'Preview the old' }).click();
  await expect(tab.page.getByRole('dialog').getByRole('cell', { name: '华东' })).toBeVisible();
  await tab.page.keyboard.press('Escape');
  await tab.button('Approve').click();
  await tab.log.getByRole('article').getByRole('button', { name: 'report.pdf' }).click();
  await expect(tab.page.getByRole('img', { name: 'Page 2 of 2' })).toHaveJSProperty('naturalHeight', 1568);
});

test('the user picks an encoding by its preview, and a scan goes to the image-reading model', async ({
  tab,
  model,
  work,
}) => {
  await work({ 'fruit.csv': Buffer.from('name,n\n\xc0\xe6,3\n', 'latin1'), 'scan.pdf': sample('scan.pdf') });
  const [{ id: providerId }] = await tab.rows('providers');
  await tab.put('settings', [
    { key: 'roleModels', value: { vision: { providerId, model: 'scripted' } }, updatedAt: 0 },
  ]);
  await tab.send('Sum @fruit.csv and @scan.pdf');
  const dialog = tab.page.getByRole('dialog', { name: 'Which encoding does fruit.csv have?' });
  model.will(say('Invoice 42'), say('Summed.'));
  await dialog.getByLabel('Encoding').selectOption('gb18030');
  await expect(dialog.getByRole('region', { name: 'Preview' })).toHaveText('梨,3');
  await tab.button('Use this encoding').click();
  await tab.answered('Summed.');
  expect(JSON.stringify(model.requests[0]?.messages)).toContain('data:image/jpeg;base64,/9j/');
  expect(model.requests[1]?.messages.at(-1)?.content).toMatch(
    /\| 梨 \| 3 \|[^]*A model transcribed[^]*Invoice 42/,
  );
});

test('an answer shows formulas and the folder’s pictures, and opens a file at its line', async ({
  tab,
  model,
  work,
}) => {
  const lines = Array.from({ length: 300 }, (_, index) => `const n${index + 1} = 0;`);
  await work({
    'src/a.ts': lines.join('\n'),
    'my chart.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"/>',
  });
  model.will(
    say('\\(\\vec{v}\\) ![Chart](my%20chart.svg) See src/a.ts:250, not `src/gone.ts:1`.\n\n$$\nx\n$$'),
  );
  await tab.send('Explain');
  await tab.answered('See');
  await expect(tab.log.locator('.katex-display')).toBeVisible();
  await expect(tab.log.locator('.katex svg')).toBeVisible();
  await expect(tab.log.getByRole('img', { name: 'Chart' })).toHaveJSProperty('naturalWidth', 40);
  await tab.button('src/a.ts:250').click();
  await expect(tab.page.getByRole('dialog').getByText('n250')).toBeInViewport();
  await expect(tab.page.getByRole('button', { name: 'gone', includeHidden: true })).toHaveCount(0);
});

test('diagrams are drawn, explored and exported, and a faulty one shows why', async ({
  tab,
  model,
  work,
}) => {
  await work({ 'src/api.ts': 'export const port = 8123;\n' });
  const fence = (language: string, body: string | object) =>
    `\`\`\`${language}\n${typeof body === 'string' ? body : JSON.stringify(body)}\n\`\`\``;
  const nodes = [
    { id: 'ui', label: 'Screen' },
    { id: 'api', label: 'Server', path: 'src/api.ts' },
  ];
  model.will(
    call('list_directory', {}),
    say(
      [
        fence('mermaid', 'flowchart LR\n A["开始<br>now"] --> B["<img src=x onerror=alert(1)>"]'),
        fence('mermaid', 'flowchart LR\n A --> ('),
        fence('architecture', { nodes, edges: [{ from: 'ui', to: 'db' }] }),
        fence('architecture', { title: 'Shop', nodes, edges: [{ from: 'ui', to: 'api', label: 'HTTP' }] }),
        'Drawn.',
      ].join('\n\n'),
    ),
  );
  await tab.send('Draw it');
  await tab.answered('Drawn.');
  await expect(tab.log.getByRole('img', { name: 'Diagram' })).not.toHaveJSProperty('naturalWidth', 0);
  await expect(tab.log.getByRole('alert')).toHaveText([/cannot be drawn/, /names "db", which is no node/]);
  await expect(tab.log.getByText('A --> (', { exact: true })).toBeVisible();

  const figure = tab.log.getByRole('figure', { name: 'Shop' });
  const placeOfServer = async () =>
    JSON.parse(String(await downloaded(tab.button('Export JSON')))).nodes[1].x;
  const before = await placeOfServer();
  await figure.getByRole('searchbox').fill('api.ts');
  await expect(figure.getByRole('status')).toHaveText('1 found');
  await tab.button('Server').dragTo(figure.locator('svg[tabindex]'), { targetPosition: { x: 600, y: 100 } });
  expect(await placeOfServer()).toBeGreaterThan(before);
  expect(String(await downloaded(figure.getByRole('button', { name: 'Export SVG' })))).toMatch(
    /^<svg xmlns(?!.*var\().*HTTP.*Server/,
  );
  await tab.button('src/api.ts').click();
  await expect(tab.page.getByRole('complementary')).toContainText('port = 8123');
});
