import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { Readable } from 'node:stream';
import { OFFERED } from '../../src/core/models/device/offered';
import { expect as quickly, test, type Tab } from '../support/app';
import {
  addLink,
  modelRow,
  openModelFile,
  setMirror,
  startFileHost,
  storedWeights,
} from '../support/device-models';
import { modelFile } from '../support/llama-server';
import { tinyModel } from '../support/tiny-model';

/** WebAssembly on one core reads the prompt for minutes. */
const expect = quickly.configure({ timeout: 900_000 });

const answers = (tab: Tab) => tab.log.getByRole('article', { name: 'Agent' });

test.describe(() => {
  test.use({ offlineCopy: true });

  test('a downloaded model works offline: it can be stopped, edits a file, and takes turns with another tab', async ({
    app,
  }) => {
    const file = modelFile();
    const hub = await startFileHost((_, response) => {
      fs.createReadStream(file).pipe(response.writeHead(200, { 'content-length': fs.statSync(file).size }));
    });
    const online = await app.open();
    await online.page.getByRole('button', { name: 'Run on this device' }).click();
    await online.button('Link or mirror…').click();
    await addLink(online, `${hub.origin}/small.gguf`);
    await expect(online.main).toContainText('Using small.');
    await online.untilStored();
    await app.context.close();
    hub.close();
    app.host.close();

    await app.launch();
    const tab = await app.open();
    const folder = app.folder({ 'README.md': '# Notes\n' });
    await tab.dropFolder(folder);
    await tab.send('Create the file hello.txt with the content "good morning".');
    await expect(tab.main).toContainText('The model is reading the chat');
    await expect(tab.page.getByRole('progressbar')).toHaveAttribute('aria-valuenow', /^[1-9]/);
    await tab.button('Stop').click();
    await quickly(tab.button('Stop')).toBeHidden();

    await tab.send('/clear');
    await tab.send('Create the file hello.txt with the content "good morning".');
    const finished = answers(tab).and(tab.page.locator('[aria-busy=false]'));
    await expect(tab.button('Approve').or(finished).or(tab.page.getByRole('alert')).first()).toBeVisible();
    expect(folder.has('hello.txt')).toBe(false);
    await tab.button('Approve').click();
    await expect(finished.last()).toContainText(/\w/);
    await expect(tab.button('Stop')).toBeHidden();
    expect(folder.read('hello.txt')).toMatch(/good morning/i);
    console.log(await tab.log.innerText());
    const steps = (await tab.rows('usage')).filter(({ estimated }) => !estimated);
    // The model stayed in memory, and read only what was new.
    expect(steps[1].cachedTokens).toBeGreaterThan(500);
    await tab.button('Undo').click();
    await expect.poll(() => folder.snapshot()).toEqual({ 'README.md': '# Notes\n' });

    const other = await app.open('/settings/providers/device');
    await openModelFile(other, { name: 'tiny.gguf', buffer: tinyModel() });
    await expect(other.button('Make default')).toBeVisible();
    await other.go('/chat/new');
    await other.send('/model tiny');
    await expect(other.button('tiny')).toBeVisible();
    await other.message.fill('Hi');
    await tab.send('Tell me a long story about a lighthouse.');
    await expect(tab.button('Stop')).toBeVisible();
    await expect(tab.main).toContainText('The model is reading the chat');
    await other.message.press('Enter');
    await expect(other.main).toContainText('Waiting for this device');
    await tab.button('Stop').click();
    await quickly(tab.button('Stop')).toBeHidden();
    await expect(answers(other)).toContainText('Hello');
    await expect(other.page.getByRole('alert')).toBeHidden();

    await tab.send('!python3 -c "print(6 * 7, \'offline\')"');
    await expect(tab.log).toContainText('42 offline');
    await expect(tab.page.getByRole('alert')).toBeHidden();
  });
});

test('a download counts only if it has the published hash', async ({ app }) => {
  const { name, bytes } = OFFERED[2];
  const weights = tinyModel();
  function* forged() {
    const block = Buffer.alloc(2 ** 20, 'GGUF');
    for (let left = bytes; left > 0; left -= block.length) yield block.subarray(0, left);
  }
  const hub = await startFileHost(({ url }, response) => {
    if (url === '/tiny.gguf') response.end(weights);
    else Readable.from(forged()).pipe(response.writeHead(200, { 'content-length': bytes }));
  });
  const tab = await app.open('/settings/providers/device');
  await setMirror(tab, hub.origin);
  await modelRow(tab, name).getByRole('button', { name: 'Download' }).click();
  await expect(tab.page.getByRole('alert')).toContainText('sent another file');
  expect(await storedWeights(tab)).toBe(0);

  // As a closed tab would have left a download whose hash is known.
  const sha256 = createHash('sha256').update(weights).digest('hex');
  const left = { id: 'left', name: 'tiny', link: `${hub.origin}/tiny.gguf`, sha256, bytes: weights.length };
  await tab.put('device', [{ key: 'modelFiles', value: [{ ...left, status: 'fetching', received: 0 }] }]);
  await tab.page.reload();
  await expect(modelRow(tab, 'tiny')).toContainText('Default');
  hub.close();
});

test('a model that has no room is refused, and leaves nothing behind', async ({ app }) => {
  const tab = await app.open('/settings/providers/device');
  const session = await app.context.newCDPSession(tab.page);
  await session.send('Storage.overrideQuotaForOrigin', { origin: app.host.origin, quotaSize: 100e6 });
  await openModelFile(tab, modelFile());
  await expect(tab.page.getByRole('alert')).toContainText(/MB left|no storage left/);
  expect(await storedWeights(tab)).toBe(0);
});
