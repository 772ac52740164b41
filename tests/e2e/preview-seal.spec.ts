import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { DIST, expect, Tab, test, type App } from '../support/app';
import { listen } from '../support/http';
import { startWitness } from '../support/witness';

const PAGE = `<link rel="stylesheet" href="a.css"><h1>Still</h1><a href="plain.html">Next</a><script src="a.js"></script>`;
const FILES = {
  'index.html': PAGE,
  'a.css': 'h1 { color: rgb(1, 2, 3) }',
  'a.js': "document.querySelector('h1').textContent = 'Ran'",
  'plain.html': '<h1>Plain</h1><script type="application/ld+json">{}</script>',
};

const previewOf = (tab: Tab) => tab.main.frameLocator('iframe >> nth=-1').frameLocator('iframe');

/** As in a browser that allows no service worker, so that only the host's headers count. */
function refuseServiceWorkers() {
  if (window === top) navigator.serviceWorker.register = () => Promise.reject(new Error('Not allowed'));
}

async function preview(app: App, tab: Tab, files: Record<string, string> = FILES) {
  await tab.page.addInitScript(refuseServiceWorkers);
  await tab.page.reload();
  const folder = app.folder(files);
  await tab.dropFolder(folder);
  await tab.go('/files');
  await tab.button('index.html').click();
  return { folder, heading: previewOf(tab).getByRole('heading') };
}

test('where no header comes, a page shows without scripts, and one click runs them for that version', async ({
  app,
  tab,
}) => {
  const { folder, heading } = await preview(app, tab);
  await expect(heading).toHaveText('Still');
  await expect(heading).toHaveCSS('color', 'rgb(1, 2, 3)');
  await expect(tab.main.getByRole('status')).toContainText('could send out the files of this folder');
  await tab.button('Run scripts').click();
  await expect(heading).toHaveText('Ran');
  await expect(tab.button('Run scripts')).toBeHidden();

  folder.write({ 'index.html': PAGE.replace('Still', 'Changed') });
  await tab.page.evaluate(() => dispatchEvent(new Event('focus')));
  await expect(heading).toHaveText('Changed');
  await expect(tab.button('Run scripts')).toBeVisible();

  await previewOf(tab).getByRole('link').click();
  await expect(heading).toHaveText('Plain');
  await expect(tab.button('Run scripts')).toBeHidden();
});

test('without scripts, markup alone opens no connection', async ({ app, tab }) => {
  const witness = await startWitness();
  const out = witness.origin;
  const hint = `<link rel=preconnect href=${out}>`;
  const { heading } = await preview(app, tab, {
    'index.html': `<h1 onclick="this.textContent = 'Ran'">Still</h1>${hint}<link rel="stylesheet preconnect" href="${out}/css">
      <meta http-equiv="refresh" content="0;url=${out}"><iframe src="${out}"></iframe><iframe srcdoc="${hint}"></iframe>
      <object data="${out}"></object><div><template shadowrootmode="open">${hint}</template></div>
      <noscript><p title="</noscript>${hint}">No scripts</p></noscript>
      <a href="${out}/link">Link</a><form action="${out}/form"><button>Send</button></form>
      <svg onload="document.querySelector('h1').remove()"><a xlink:href="${out}/svg"><text y="20">Drawn</text></a></svg>`,
  });
  for (const text of ['No scripts', 'Link', 'Drawn', 'Send', 'Still'])
    await previewOf(tab).getByText(text).click();
  await expect(heading).toHaveText('Still');
  await expect(tab.button('Run scripts')).toBeVisible();
  expect(witness.seen).toEqual([]);
  witness.close();
  app.errors.splice(0, Infinity, ...app.errors.filter((error) => !error.includes(out)));
});

test('the header counts only if it closes every way out, in a browser that obeys it @slow', async ({
  app,
  tab,
}) => {
  const { heading } = await preview(app, tab);
  for (const [allowlist, text] of [
    ['()', 'Ran'],
    ['();webrtc=allow', 'Still'],
    ['(response-origin)', 'Still'],
  ]) {
    app.sandboxHeaders = { 'Connection-Allowlist': allowlist };
    await tab.page.reload();
    await expect(heading, allowlist).toHaveText(text);
    await expect(tab.button('Run scripts')).toBeVisible({ visible: text === 'Still' });
  }

  app.sandboxHeaders = { 'Connection-Allowlist': '()' };
  const address = tab.page.url();
  await app.context.close();
  await app.launch({ without: ['ConnectionAllowlists'] });
  const older = await app.open(address);
  await expect(older.button('Run scripts')).toBeVisible();
  await expect(previewOf(older).getByRole('heading')).toHaveText('Still');
});

test('the deskhand command seals a preview on the first visit', async ({ app, model }) => {
  const free = await listen(() => {});
  free.close();
  const command = [path.join(DIST, '../dist-cli/main.js'), '--port', new URL(free.origin).port];
  const server = spawn(process.execPath, command);
  try {
    await once(server.stdout, 'data');
    const tab = new Tab(await app.context.newPage(), `${free.origin}/`);
    await tab.addModel(model.baseUrl);
    const { heading } = await preview(app, tab);
    await expect(heading).toHaveText('Ran');
    await expect(tab.button('Run scripts')).toBeHidden();
  } finally {
    server.kill();
  }
});
