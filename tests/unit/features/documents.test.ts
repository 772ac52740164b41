import fs from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { toMarkdown } from '@/core/documents/convert';
import { startEngine } from '../../support/engine';
import { call, say } from '../../support/model-server';

const sample = (name: string) => new Uint8Array(fs.readFileSync(`tests/fixtures/documents/${name}`));
const read = (name: string, content?: string | Uint8Array<ArrayBuffer>) =>
  toMarkdown({ name, bytes: typeof content === 'string' ? strToU8(content) : (content ?? sample(name)) });

test('a DOCX keeps its headings, lists, tables and page breaks', async () => {
  expect(await read('report.docx')).toBe(
    '## Page 1\n\n# Quarterly report\n\n第三季度收入增长了 12%。 **Costs fell.**\n\n- First point\n\n| Region | Sales |\n| --- | --- |\n| 华东 | 1,200 |\n\n## Page 2\n\nThe outlook is steady.',
  );
});

// PDFs are read in tests/e2e/documents.spec.ts: the parser needs more than Node 20 has.
test.each([
  ['sales.xlsx', '=B4\\*2'],
  ['sales-1904.xlsx', '=B4\\*2'],
  ['libreoffice/sales.xlsx', '2469'],
])('%s shows dates and numbers as its cells do', async (name, formula) => {
  expect((await read(name)).split('\n').filter(Boolean)).toEqual([
    '## Sheet: 销售',
    'Sales 2024',
    '| Day | Amount | Share | Id | 城市 | Double |',
    '| --- | --- | --- | --- | --- | --- |',
    `| 2024-03-05 | ¥1,234.50 | 25.6% | 123456789012 | 上海 \\| 浦东 | ${formula} |`,
    '| 2024年12月31日 | -0.3 | 100% | 007 |  | TRUE |',
    '## Sheet: Old (hidden)',
    '(Empty)',
  ]);
});

test('a PPTX reads by slide, with its notes and the figures of its charts', async () => {
  expect(await read('plan.pptx')).toBe(
    '## Slide 1: 路线图\n\n- Ship it\n  - Test it\n\nNotes: Speak slowly\n\n## Slide 2\n\n(Chart, bar)\n\n|  | Users |\n| --- | --- |\n| Q1 | 10 |\n| Q2 | 25 |',
  );
});

test.each([
  'name,price\n茶,"1,5"\n',
  '\uFEFFname,price\r\n茶,"1,5"\r\n',
  'name;price\r茶;1,5\r',
  'name\tprice\n\n\t\n茶\t1,5',
  'sep=;\nname;price;\n茶;1,5;\n',
])('the CSV %j gives the same table', async (text) => {
  expect(await read('a.CSV', text)).toBe('| name | price |\n| --- | --- |\n| 茶 | 1,5 |');
  if (!/^(sep|\uFEFF)/.test(text))
    expect(await read('a.csv', `Prices, 2024\n${text}`)).toContain('| 茶 | 1,5 |');
});

test.each([
  ['locked.xlsx', undefined, 'document_encrypted'],
  ['sales.xls', undefined, 'document_legacy'],
  ['renamed.xlsx', sample('sales.xls'), 'document_legacy'],
  ['cut.docx', sample('report.docx').slice(0, 900), 'document_damaged'],
  ['slides.xlsx', sample('plan.pptx'), 'document_damaged'],
  ['open.csv', 'a,b\n"1,2\n3,4', 'csv_quote'],
  ['large.pdf', new Uint8Array(33 * 2 ** 20), 'file_too_large'],
])('%s is refused with its cause', async (name, content, code) => {
  await expect(read(name, content)).rejects.toMatchObject({ code });
});

test('a small file that unpacks past the limit is refused', async () => {
  const bytes = zipSync({ 'word/document.xml': new Uint8Array(65 * 2 ** 20) }, { level: 1 });
  await expect(read('a.docx', bytes)).rejects.toMatchObject({ code: 'document_unpacked' });
});

test('HTML reads as Markdown, and as its source for an edit', async () => {
  const page = '<h1>Hi</h1><script>run()</script><!-- x --><p>A &amp; <b>b</b></p>';
  const shell = '<div id="root"></div>';
  const { tool } = await startEngine({ files: { 'a.html': page, 'app.html': shell } });
  expect(await tool('read_file', { path: 'a.html' })).toMatch(
    /^# Hi\n\nA & \*\*b\*\*\n\[Converted.*\n.*raw=true/,
  );
  expect(await tool('read_file', { path: 'a.html', raw: true })).toBe(page);
  expect(await tool('read_file', { path: 'app.html' })).toBe(shell);
});

test('a spreadsheet and slides wait in the draft, and read back as they were given', async () => {
  const { tool, db, folder } = await startEngine({ mode: 'review' });
  const rows = [
    ['日期', 'Sum', 'Note'],
    ['2024-02-29', 1234.5, '=1+1 <b>\u0001'],
    ['2023-02-29', { formula: 'B2*2' }, null],
  ];
  await tool('create_xlsx', { path: 'a.xlsx', sheets: [{ name: 'Q&A', rows, formats: [null, '#,##0.00'] }] });
  expect(await tool('read_file', { path: 'a.xlsx' })).toContain(
    '## Sheet: Q&A\n\n| 日期 | Sum | Note |\n| --- | --- | --- |\n| 2024-02-29 | 1,234.50 | =1+1 \\<b> |\n| 2023-02-29 | =B2\\*2 |  |',
  );

  const bullets = Array.from({ length: 12 }, (_, index) => `Point ${index + 1}`);
  await tool('create_pptx', {
    path: 'a.pptx',
    title: 'R&D',
    slides: [{ title: '计划', bullets, notes: 'Smile' }],
  });
  expect(await tool('read_file', { path: 'a.pptx' })).toMatch(
    /Slide 1: R&D[^]*Slide 2: 计划\n\n- Point 1\n[^]*Notes: Smile[^]*Slide 3: 计划\n\n- Point 11\n- Point 12/,
  );
  expect(await db.drafts.count()).toBe(2);
  expect(fs.readdirSync(folder.root)).toEqual([]);
  expect(await tool('create_xlsx', { path: 'a.txt', sheets: [{ rows }] })).toContain('must end in .xlsx');
});

test('an attachment and a mention reach the model as Markdown, and a long one can be read on', async () => {
  const { user, run, model, db, chatId } = await startEngine({ files: { 'r.docx': sample('report.docx') } });
  await user('attach_document', {
    chat_id: chatId,
    name: 'long.txt',
    bytes: strToU8(`${'word '.repeat(8000)}THE END`),
  });
  const ids = await db.attachments.toCollection().primaryKeys();
  model.will(
    ({ messages }) =>
      call('read_attachment', /read_attachment ({.*})/.exec(messages.at(-1)?.content ?? '')?.[1] ?? ''),
    say('Read.'),
  );
  await user('send_message', { chat_id: chatId, text: 'See @r.docx', attachment_ids: ids });
  await run();
  expect(model.requests[0]?.messages.at(-1)?.content).toContain('# Quarterly report');
  expect(model.results()[0]).toMatch(/THE END$/);
});
