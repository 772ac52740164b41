import fs from 'node:fs';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { startEngine } from '../../support/engine';

const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
  'base64',
);
const rows = [
  ['Region', 'Sales'],
  ['East', 100],
  ['West', 0],
];
const chart = { type: 'column', title: 'R&D', rows };
const block = (given: object) => `\`\`\`chart\n${JSON.stringify(given)}\n\`\`\``;
const CHART = '(Chart, bar: R&D)\n\n|  | Sales |\n| --- | --- |\n| East | 100 |\n| West | 0 |';
const partOf = (bytes: Uint8Array, name: RegExp) =>
  Object.entries(unzipSync(bytes)).find(([path]) => name.test(path))?.[1];

test('a report, slides and a workbook hold their pictures, charts and formatting', async () => {
  const { tool, folder } = await startEngine({ files: { 'out/my c.png': PNG }, mode: 'auto' });
  const markdown = [
    '**注意：**梨 \\(x^2\\)[^n]',
    '[^n]: Net',
    '| A |\n|-|\n| one<br>m<sup>2</sup> |',
    '![c](my%20c.png)',
    block(chart),
  ];
  await tool('create_docx', { path: 'out/a.docx', markdown: markdown.join('\n\n') });
  expect(await tool('read_file', { path: 'out/a.docx' })).toContain(
    `**注意：**梨 \\(x^{2}\\)[^1]\n\n| **A** |\n| --- |\n| one<br>m² |\n\n(Image: c)\n\n${CHART}\n\n[^1]: Net`,
  );
  expect(Buffer.from(partOf(folder.bytes('out/a.docx'), /media.*png/))).toEqual(PNG);

  const slides = [
    { title: 'One', bullets: ['**bold** word'], chart },
    { title: 'Two', image: 'out/my c.png' },
  ];
  await tool('create_pptx', { path: 'a.pptx', title: 'Deck', slides });
  expect(await tool('read_file', { path: 'a.pptx' })).toContain(
    `- **bold** word\n\n${CHART}\n\n## Slide 3: Two\n\n(Image: Two)`,
  );
  const deck = folder.bytes('a.pptx');
  expect(strFromU8(partOf(deck, /slide2.xml$/))).not.toContain('</a:r><a:pPr');
  expect(strFromU8(partOf(partOf(deck, /embeddings.*xlsx/), /sheet1.xml$/))).toContain('<c r="B3"><v>0</v>');

  const sheets = [
    { rows: [...rows, ['Total', { formula: 'B2+B3' }]], charts: [{ type: 'column', title: 'R&D' }] },
  ];
  expect(await tool('create_xlsx', { path: 'a.xlsx', sheets })).toContain('totals row of Sheet1 is left out');
  expect(await tool('read_file', { path: 'a.xlsx' })).toContain(`${CHART}\n[`);
  expect(strFromU8(partOf(folder.bytes('a.xlsx'), /charts\/chart/))).toMatch(
    /'Sheet1'!\$B\$2:\$B\$3[^]*<c:min val="0"/,
  );
});

test('what cannot be placed is an error, and nothing is written', async () => {
  const { tool, folder } = await startEngine({ files: { 'text.png': 'no picture' }, mode: 'auto' });
  const report = (markdown: string) => tool('create_docx', { path: 'a.docx', markdown });
  for (const [markdown, cause] of [
    ['![c](gone.png)', 'no such file'],
    ['![c](text.png)', 'The picture text.png cannot be placed'],
    ['![c](http://127.0.0.1:1/a.png)', 'Nothing is fetched'],
    ['<img src="text.png">', 'write it as Markdown'],
    ['| A |\n|-|\n| 1 | 2 |', 'more cells than the header'],
    ['\\(\\nonsense{x}\\)', 'The formula'],
    [block({ ...chart, rows: [...rows, ['North', '1,200']] }), '"1,200" is not a number'],
    [block({ type: 'pie', rows: [...rows, ['North', -1]] }), 'negative'],
  ])
    expect(await report(markdown)).toContain(cause);
  const slides = [{ title: 'One', bullets: ['![c](text.png)'] }];
  expect(await tool('create_pptx', { path: 'a.pptx', title: 'Deck', slides })).toContain("slide's `image`");
  const sheets = [{ rows, charts: [{ type: 'line', series: ['Cost'] }] }];
  expect(await tool('create_xlsx', { path: 'a.xlsx', sheets })).toContain('no column Cost');
  expect(fs.readdirSync(folder.root)).toEqual(['text.png']);
});
