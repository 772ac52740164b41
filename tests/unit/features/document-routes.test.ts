import fs from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { startEngine } from '../../support/engine';
import { listen } from '../../support/http';
import { say } from '../../support/model-server';

const latin = (text: string) => new Uint8Array(Buffer.from(text, 'latin1'));
/** 梨 in GBK. */
const PEAR = '\xc0\xe6';

async function serve(files: Record<string, [type: string, body: Uint8Array | string]>) {
  const server = await listen(({ url = '' }, response) => {
    const [type, body] = files[url.slice(1)];
    response.writeHead(200, { 'content-type': type }).end(body);
  });
  onTestFinished(() => server.close());
  return server.origin;
}

test.each([
  [
    'report.docx',
    'application/octet-stream',
    new Uint8Array(fs.readFileSync('tests/fixtures/documents/report.docx')),
    '华东',
  ],
  ['page.html', 'text/html', latin(`<meta charset="gbk"><p>${PEAR} 10<sup>6</sup></p>`), '梨 10⁶'],
])('every route gives the same text and notice for %s', async (name, type, bytes, words) => {
  const { tool, user, run, model, db, chatId } = await startEngine({ files: { [name]: bytes } });
  const fetched = await tool('web_fetch', { url: `${await serve({ [name]: [type, bytes] })}/${name}` });
  expect(fetched).toContain(words);
  expect(await tool('read_file', { path: name })).toContain(fetched);

  await user('attach_document', { chat_id: chatId, name, bytes });
  model.will(say('Read.'));
  await user('send_message', {
    chat_id: chatId,
    text: `@${name}`,
    attachment_ids: await db.attachments.toCollection().primaryKeys(),
  });
  await run();
  expect(model.requests.at(-1)?.messages.at(-1)?.content?.split(fetched)).toHaveLength(3);

  await user('add_source', {
    base_id: await user('create_knowledge_base', { name: 'B' }),
    name,
    content: bytes,
  });
  expect((await db.sources.toArray())[0]?.text.replace('\n\n[Converted', '\n[Converted')).toBe(fetched);
});

test('a page says when only its main text is given', async () => {
  const page = `<body><nav>${'<a href="/x">Shop now</a>'.repeat(20)}</nav><article><p>${'Pears ripen in autumn, and keep well. '.repeat(30)}</p></article></body>`;
  const url = `${await serve({ a: ['text/html', page] })}/a`;
  const { tool } = await startEngine();
  expect(await tool('web_fetch', { url })).toMatch(/^Pears[^]*whole=true/);
  expect(await tool('web_fetch', { url, whole: true })).toContain('[Shop now](http://127.0.0.1');
});

test('an encoding that is not declared is asked for, or said to be unknown', async () => {
  const bytes = latin(`name,n\n${PEAR},3\n`);
  const files = {
    'a.csv': bytes,
    'b.xml': latin(`<?xml version="1.0" encoding="GBK"?><a>${PEAR}</a>`),
    'c.txt': 'a true \uFFFD',
    'd.pdf': '\0',
  };
  const { tool, user, db, chatId } = await startEngine({ files });
  expect(await tool('read_file', { path: 'a.csv' })).toContain('This file is not UTF-8');
  expect(await tool('read_file', { path: 'b.xml' })).toMatch(/<a>梨<\/a>\n\[Read with encoding=gbk/);
  expect(await tool('read_file', { path: 'c.txt' })).not.toContain('[');
  expect(await tool('search_files', { pattern: '梨' })).toMatch(
    /No matches[^]*Not UTF-8.*\(2\): a.csv, b.xml\]\n.*not searched \(1\): d.pdf/,
  );

  const asked = { code: 'needs_encoding', details: { name: 'a.csv' } };
  await expect(
    user('send_message', { chat_id: chatId, text: '@a.csv', encodings: {} }),
  ).rejects.toMatchObject(asked);
  await expect(user('attach_document', { chat_id: chatId, name: 'a.csv', bytes })).rejects.toMatchObject(
    asked,
  );
  await user('attach_document', { chat_id: chatId, name: 'a.csv', bytes, encoding: 'gbk' });
  expect((await db.attachments.toArray())[0]?.text).toContain('| 梨 | 3 |');
});

test('a notebook is read and edited by cell, and the rest of it keeps its bytes', async () => {
  const outputs = [
    { output_type: 'stream', text: ['1%\r100%\n', '\u001b[31mdone\u001b[0m\n'] },
    { output_type: 'display_data', data: { 'image/png': 'iVBOR'.repeat(4000), 'text/plain': ['<Figure>'] } },
  ];
  const cells = [
    { cell_type: 'markdown', metadata: {}, source: ['# Pears'] },
    { cell_type: 'code', execution_count: 1, metadata: {}, outputs, source: ['x = 1\n', 'plot(x)'] },
  ];
  const metadata = { language_info: { name: 'python' }, scale: 'ONE' };
  const json = `${JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 4 }, null, 1).replace('"ONE"', '1.0')}\n`;
  const { tool, folder } = await startEngine({ files: { 'a.ipynb': json }, mode: 'auto' });
  const stored = (name = 'a.ipynb') => fs.readFileSync(folder.path(name), 'utf8');
  expect(await tool('read_file', { path: 'a.ipynb' })).toContain(
    '## Cell 1: markdown\n\n# Pears\n\n## Cell 2: code\n\n```python\nx = 1\nplot(x)\n```\n\nOutput:\n\n```\n100%\ndone\n```\n\n(Image: \\<Figure>)\n[',
  );
  await tool('edit_notebook', { path: 'a.ipynb', cell: 1, action: 'insert', source: 'import os' });
  await tool('edit_notebook', { path: 'a.ipynb', cell: 1, action: 'delete' });
  expect(stored()).toBe(json);
  expect(await tool('edit_notebook', { path: 'a.ipynb', cell: 2, source: 'a\nb' })).toContain(
    'outputs were cleared',
  );
  expect(JSON.parse(stored()).cells[1]).toEqual({
    ...cells[1],
    execution_count: null,
    outputs: [],
    source: ['a\n', 'b'],
  });
  expect(stored()).toContain('"scale": 1.0');
  expect(await tool('edit_notebook', { path: 'a.ipynb', cell: 3, action: 'delete' })).toContain(
    'has 2 cells',
  );
  await tool('edit_notebook', {
    path: 'new.ipynb',
    cell: 1,
    action: 'insert',
    source: 'Hi',
    cell_type: 'markdown',
  });
  expect(JSON.parse(stored('new.ipynb')).cells).toMatchObject([{ id: expect.any(String), source: ['Hi'] }]);
});
