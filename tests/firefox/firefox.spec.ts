import fs from 'node:fs';
import path from 'node:path';
import type { Locator } from '@playwright/test';
import { unzipSync } from 'fflate';
import { expect, test as base, type App, type Tab } from '../support/app';
import { upload } from '../support/data-page';
import type { Files } from '../support/folder';
import { call, calls, say } from '../support/model-server';

// Every text is typed key by key: over this protocol, `fill` sets a value that React never hears of.
const test = base.extend({
  async tab({ app, model }, use) {
    const tab = await app.open('/settings/providers/new');
    await tab.page.getByLabel('Base URL').pressSequentially(model.baseUrl);
    await tab.page.getByLabel('Model').pressSequentially('scripted\n');
    await expect(tab.message).toBeVisible();
    await use(tab);
  },
});

const send = (tab: Tab, text: string) => tab.message.pressSequentially(`${text}\n`);

/** The protocol cannot pick a directory, so this hands the app what Firefox's chooser would. */
async function importCopy(tab: Tab, files: Files) {
  const [chooser] = await Promise.all([
    tab.page.waitForEvent('filechooser'),
    tab.button('Import a copy…').click(),
  ]);
  await chooser.element().evaluate(
    (input, entries) => {
      const value = entries.map(([name, bytes]) =>
        Object.defineProperty(new File([Uint8Array.from(bytes)], name), 'webkitRelativePath', {
          value: `project/${name}`,
        }),
      );
      Object.defineProperty(input, 'files', { value }).dispatchEvent(new Event('change'));
    },
    Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]] as const),
  );
  await expect(tab.button('project')).toBeVisible();
}

/** The ZIP that a click downloads. The protocol reports no download of a blob. */
async function downloadZip(app: App, control: Locator) {
  const directory = path.join(app.scratch, 'downloads');
  fs.rmSync(directory, { recursive: true, force: true });
  fs.mkdirSync(directory);
  await control.click();
  const file = () =>
    path.join(directory, String(fs.readdirSync(directory).find((name) => name.endsWith('.zip'))));
  const read = () => unzipSync(fs.readFileSync(file()));
  await expect(read).toPass({ timeout: 30_000 });
  return { file: file(), files: read() };
}

test('it says what is missing, and the main job runs on an imported copy', async ({ app, tab, model }) => {
  await expect(tab.main).toContainText('This browser cannot give a web app a folder');
  await importCopy(tab, { 'src/a.txt': 'pin old\r\n', 'b.txt': 'b', '.env': 'pin' });
  model.will(
    call('search_files', { pattern: 'pin' }),
    call('patch_file', { path: 'src/a.txt', old_text: 'old', new_text: 'new' }),
    call('search_files', { pattern: 'pin' }),
    say('Changed the pin.\n\n```mermaid\nflowchart LR\n A --> B\n```'),
  );
  await send(tab, 'Change it');
  await expect(tab.log.getByRole('insertion')).toHaveText('pin new');
  await tab.button('Approve').click();
  await tab.answered('Changed');
  expect([0, 2].map((at) => model.results()[at].split('\n')[0])).toEqual([
    'src/a.txt:1: pin old',
    'src/a.txt:1: pin new',
  ]);
  const diagram = tab.log.getByRole('img', { name: 'Diagram' });
  await expect(diagram).not.toHaveJSProperty('naturalWidth', 0);

  async function zipped() {
    await tab.button('project').click();
    const { files } = await downloadZip(app, tab.page.getByRole('menuitem', { name: 'Download as ZIP' }));
    return Buffer.from(files['project/src/a.txt']).toString();
  }
  expect(await zipped()).toBe('pin new\r\n');
  await tab.page.reload();
  // Its drawing moves what is below it.
  await expect(diagram).toBeVisible();
  await tab.button('Undo').click();
  await expect(tab.button('Redo')).toBeVisible();
  expect(await zipped()).toBe('pin old\r\n');

  await tab.page.keyboard.press('Control+k');
  await tab.page.getByRole('combobox', { name: 'Find or run' }).pressSequentially('the pin');
  await expect(tab.page.getByRole('option', { name: /Changed the/ })).toBeVisible();
});

test.describe(() => {
  // On a static host it is the service worker that lets Firefox share memory, from the next load on.
  test.use({ offlineCopy: true });

  test('the shell, Node, Python and documents work', async ({ tab, model }) => {
    await expect
      .poll(() => tab.page.evaluate(() => navigator.serviceWorker.controller !== null), { timeout: 120_000 })
      .toBe(true);
    await tab.page.reload();
    const documents = ['report.pdf', 'report.docx', 'sales.xlsx', 'plan.pptx'];
    await importCopy(tab, {
      ...Object.fromEntries(
        documents.map((name) => [name, fs.readFileSync(`tests/fixtures/documents/${name}`)]),
      ),
      'n.txt': '20\n',
    });
    model.will(
      call('run_command', {
        command: 'sed -i s/20/21/ n.txt && node -p 6 | node -p "fs.readFileSync(0) * 7"',
      }),
      call('run_python', { code: "print(int(open('n.txt').read()) * 3)" }),
      calls(...documents.map((path): [string, object] => ['read_file', { path }])),
      call('create_docx', { path: 'out.docx', markdown: '# Sums' }),
      call('read_file', { path: 'out.docx' }),
      say('Done.'),
    );
    await send(tab, '/mode auto');
    await send(tab, 'Go');
    await expect(tab.log.getByText('Done.')).toBeVisible({ timeout: 120_000 });
    expect(model.results()).toEqual(
      ['42', '63', 'Quarterly report', '华东', '¥1,234.50', '路线图', 'out.docx', '# Sums'].map((text) =>
        expect.stringContaining(text),
      ),
    );
  });
});

test('a file is edited and a page previewed', async ({ tab }) => {
  await importCopy(tab, {
    'index.html': '<h1></h1><script type="module" src="main.js"></script>',
    'main.js': "document.querySelector('h1').textContent = 'One'",
  });
  await tab.go('/files');
  await tab.button('main.js').click();
  await tab.page.getByRole('textbox', { name: 'main.js' }).click();
  await tab.page.keyboard.press('ControlOrMeta+End');
  await tab.page.keyboard.type(' + 2');
  await tab.button('Save').click();
  await expect(tab.button('Save')).toBeHidden();
  await tab.button('index.html').click();
  await tab.button('Run scripts').click();
  // The frame without scripts stays until the new one is ready.
  const frame = tab.main.locator('iframe').last().contentFrame();
  await expect(frame.frameLocator('iframe').getByRole('heading')).toHaveText('One2');
});

test('a backup moves a chat to another profile', async ({ app, tab, model }) => {
  model.will(say('Noted.'));
  await send(tab, 'Remember');
  await tab.answered('Noted.');
  const chat = tab.page.url();
  await tab.go('/settings/data');
  await expect(tab.page.getByRole('region', { name: 'Mirror folder' })).toContainText('This browser cannot');
  const { file } = await downloadZip(app, tab.button('Export a backup'));
  await app.wipeProfile();
  const fresh = await app.open('/settings/data');
  await upload(fresh, 'Import a backup…', file);
  await expect(fresh.main).toContainText('Imported. Records added');
  await fresh.page.goto(chat);
  await fresh.answered('Noted.');
});
