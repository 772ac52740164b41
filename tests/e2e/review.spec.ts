import fs from 'node:fs';
import { unzipSync } from 'fflate';
import { expect, test, type Tab } from '../support/app';
import { listen } from '../support/http';
import { call, calls, say } from '../support/model-server';

const page = (first: string, middle: string, last: string) =>
  `const a = '${first}';\r\n${'// 一\r\n'.repeat(8)}// ${middle}\r\n${'// 二\r\n'.repeat(8)}const b = '${last}';\r\n`;

const panelOf = (tab: Tab) => tab.page.getByRole('complementary');

async function typeAtEnd(tab: Tab, file: string, text: string) {
  await tab.page.getByRole('textbox', { name: file }).press('ControlOrMeta+End');
  await tab.page.keyboard.type(text);
}

test('sed over 50 files and a Python script wait in the draft, apply by hunk, and undo to the same bytes @slow', async ({
  tab,
  model,
  work,
}) => {
  const sources = Array.from({ length: 50 }, (_, n) => [`src/f${n}.ts`, page('old', 'mid', 'old')]);
  const folder = await work({ ...Object.fromEntries(sources), 'data.csv': '\uFEFFname,n\r\n甲,1\r\n' });
  const before = folder.snapshot();
  const rewrite = `import csv
rows = list(csv.reader(open('data.csv', encoding='utf-8-sig', newline='')))
with open('data.csv', 'w', encoding='utf-8-sig', newline='') as file:
    csv.writer(file).writerows([rows[0], *([name, int(n) * 10] for name, n in rows[1:])])`;
  model.will(
    call('run_command', { command: 'sed -i s/old/new/ src/*.ts' }),
    call('run_python', { code: rewrite }),
    say('All done.'),
  );
  await tab.send('/mode review');
  await tab.send('Rename and scale');
  await expect(tab.log.getByText('All done.')).toBeVisible({ timeout: 120_000 });
  const panel = panelOf(tab);
  await expect(panel.getByText('51 files, not on the disk yet')).toBeVisible();
  expect(folder.snapshot()).toEqual(before);

  await panel.getByRole('button', { name: 'f0.ts' }).click();
  await panel.getByRole('button', { name: 'Apply this change' }).last().click();
  await expect(panel.getByRole('insertion')).toHaveText(["const a = 'new';"]);
  expect(folder.snapshot()).toEqual({ ...before, 'src/f0.ts': page('old', 'mid', 'new') });
  await panel.getByRole('button', { name: 'f1.ts' }).click();
  const discard = panel.getByRole('button', { name: 'Discard this change' });
  await discard.first().dblclick({ delay: 150 });
  await expect(panel.getByRole('insertion')).toHaveText(["const b = 'new';"]);
  await tab.button('Bring back').click();
  await expect(discard).toHaveCount(2);
  await discard.last().click();
  await expect(panel.getByRole('insertion')).toHaveCount(1);
  await tab.button('Apply all').click();
  await expect(panel.getByText('No changes are waiting')).toBeVisible();
  expect(folder.snapshot()).toMatchObject({
    'data.csv': '\uFEFFname,n\r\n甲,10\r\n',
    'src/f1.ts': page('new', 'mid', 'old'),
    'src/f49.ts': page('new', 'mid', 'new'),
  });

  folder.write({ 'src/f2.ts': page('new', 'mine', 'new') });
  await tab.button('Undo').click();
  await expect(tab.button('Redo')).toBeVisible();
  expect(folder.snapshot()).toEqual({ ...before, 'src/f2.ts': page('old', 'mine', 'old') });
  await tab.button('Redo').click();
  await expect(tab.button('Undo')).toBeVisible();
  expect(folder.read('src/f2.ts')).toBe(page('new', 'mine', 'new'));
});

test('a reviewer comments on a line, edits the draft, and settles a conflict', async ({
  tab,
  model,
  work,
}) => {
  const folder = await work({ 'a.ts': page('old', 'mid', 'old') });
  model.will(
    call('patch_file', { path: 'a.ts', old_text: "a = 'old'", new_text: "a = 'new'" }),
    say('Changed.'),
    say('Will do.'),
  );
  await tab.send('/mode review');
  await tab.send('Change it');
  await tab.answered('Changed.');
  const panel = panelOf(tab);
  await tab.button('Side by side').click();
  await expect(panel.getByRole('insertion').getByText('const', { exact: true })).toHaveAttribute(
    'style',
    /keyword/,
  );

  await tab.button('Comment on removed line 1').press('ArrowDown');
  await tab.page.keyboard.press('Enter');
  await panel.getByRole('textbox', { name: 'Comment' }).fill('Pick a better word');
  await tab.button('Add comment').click();
  await tab.button('Ask for these changes').click();
  await tab.answered('Will do.');
  expect(model.requests.at(-1)?.messages.at(-1)?.content).toMatch(
    /a\.ts:1\n> const a = 'new';\nPick a better word/,
  );

  await tab.button('Edit before applying').click();
  await typeAtEnd(tab, 'a.ts', '// mine\n');
  await tab.button('Save to the draft').click();
  await expect(panel.getByRole('insertion')).toHaveCount(2);
  folder.write({ 'a.ts': page('theirs', 'mid', 'old') });
  await tab.button('Apply all').click();
  await expect(panel.getByRole('insertion').first()).toHaveText("const a = 'theirs';");
  await tab.button('Compare the draft with the disk').click();
  await expect(panel.getByRole('deletion')).toHaveText(["const a = 'theirs';"]);
  await tab.button('Apply all').click();
  await expect(panel.getByText('No changes are waiting')).toBeVisible();
  expect(folder.read('a.ts')).toBe(`${page('new', 'mid', 'old')}// mine\r\n`);
});

test('the Files screen edits, uploads, renames, deletes and packs, and overwrites nothing @slow', async ({
  tab,
  work,
}) => {
  const folder = await work({ 'a.ts': page('old', 'mid', 'old'), '.env': 'KEY=1', 'b.txt': 'b' });
  const pick = async (name: string, action: string) => {
    await tab.button(`Actions for ${name}`).click();
    await tab.page.getByRole('menuitem', { name: action }).click();
  };
  await tab.go('/files');
  await tab.button('Go to a file').click();
  await tab.page.getByPlaceholder('Search').fill('proj A.');
  await tab.page.getByRole('option', { name: 'a.ts' }).click();
  await typeAtEnd(tab, 'a.ts', '// one');
  folder.write({ 'a.ts': page('theirs', 'mid', 'old') });
  await tab.button('Save').click();
  await expect(tab.main.getByText("'theirs'")).toBeVisible();
  expect(folder.read('a.ts')).toBe(`${page('theirs', 'mid', 'old')}// one`);

  await typeAtEnd(tab, 'a.ts', ' two');
  folder.write({ 'a.ts': 'rewritten' });
  await tab.button('Save').click();
  await expect(tab.page.getByRole('alert')).toContainText('changed on disk');
  await tab.button('Drop my edits').click();

  const chooser = tab.page.waitForEvent('filechooser');
  await pick('project', 'Upload files');
  await (
    await chooser
  ).setFiles({ name: 'c.bin', mimeType: 'application/octet-stream', buffer: Buffer.from([0, 1]) });
  await pick('c.bin', 'Rename');
  await tab.page.getByRole('dialog').getByLabel('Name').fill('deep/d.bin');
  await tab.button('Rename').click();
  await expect(tab.button('deep')).toBeVisible();
  await pick('b.txt', 'Delete');
  await expect(tab.button('b.txt')).toBeHidden();
  expect(folder.has('b.txt')).toBe(false);
  await tab.button('Your edits').click();
  await tab.page.getByRole('dialog').getByRole('button', { name: 'Undo' }).first().click();
  await expect(tab.button('Redo')).toBeVisible();
  await tab.page.keyboard.press('Escape');

  const download = tab.page.waitForEvent('download');
  await pick('project', 'Download as ZIP');
  const packed = unzipSync(fs.readFileSync(await (await download).path()));
  expect(Object.keys(packed)).toEqual(['project/a.ts', 'project/b.txt', 'project/deep/d.bin']);
  expect(folder.snapshot()).toEqual({
    '.env': 'KEY=1',
    'a.ts': 'rewritten',
    'b.txt': 'b',
    'deep/d.bin': '\0\x01',
  });
});

test('a page previews live from the draft, with its own files and nothing else', async ({
  app,
  tab,
  model,
  work,
}) => {
  const requests: string[] = [];
  const second = await listen(({ url = '' }, response) => response.end(void requests.push(url)));
  const out = second.origin;
  const leaks = `<img src="${out}/img"><link rel="stylesheet" href="${out}/css"><script src="${out}/js"></script><iframe src="${out}/frame"></iframe>
    <script>fetch('${out}/fetch').catch(() => {}); navigator.sendBeacon('${out}/beacon')</script>
    <button onclick="window['location'] = '${out}/away'">Leave</button>`;
  await work({
    '.env': 'hunter2',
    'site/css/a.css': '@import "b.css";',
    'site/css/b.css': 'h1 { color: rgb(1, 2, 3) }',
    'site/words.js': "export const word = 'Total';",
    'site/main.js': `import { word } from './words.js';
      const { n } = await (await fetch('../data.json')).json();
      const reached = [() => indexedDB.open('deskhand'), () => parent.document].filter((way) => { try { return way(); } catch {} });
      document.querySelector('h1').textContent = [word, n, (await fetch('../.env')).status, reached.length].join(' ');`,
  });
  const html = `<link rel="stylesheet" href="css/a.css"><h1></h1><script type="module" src="main.js"></script>${leaks}`;
  model.will(
    calls(
      ['write_file', { path: 'site/index.html', content: html }],
      ['write_file', { path: 'data.json', content: '{"n":1}' }],
    ),
    say('Built.'),
    call('write_file', { path: 'data.json', content: '{"n":2}' }),
    say('Again.'),
  );
  await tab.send('/mode review');
  await tab.send('Build a page');
  await tab.answered('Built.');
  await tab.page.getByRole('tab', { name: 'Files' }).click();
  await tab.button('site').click();
  await tab.button('index.html').click();
  const preview = panelOf(tab).frameLocator('iframe >> nth=-1').frameLocator('iframe');
  await expect(preview.getByRole('heading')).toHaveText('Total 1 404 0');
  await expect(preview.getByRole('heading')).toHaveCSS('color', 'rgb(1, 2, 3)');
  await tab.send('Once more');
  await tab.answered('Again.');
  await expect(preview.getByRole('heading')).toHaveText('Total 2 404 0');
  await preview.getByRole('button', { name: 'Leave' }).click();
  await expect(preview.getByRole('button', { name: 'Leave' })).toBeHidden();
  expect(requests).toEqual([]);

  // The control: as an ordinary page, the same markup does get through.
  const control = await app.context.newPage();
  await control.goto(out);
  await control.setContent(leaks);
  await control.getByRole('button').click();
  await expect
    .poll(() => requests)
    .toEqual(expect.arrayContaining(['/img', '/css', '/js', '/frame', '/fetch', '/beacon', '/away']));
  second.close();
  app.errors.splice(0, Infinity, ...app.errors.filter((error) => !error.includes(out)));
});
