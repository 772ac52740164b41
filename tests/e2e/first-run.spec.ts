import fs from 'node:fs';
import path from 'node:path';
import { OFFERED } from '../../src/core/models/device/offered';
import { expect, test } from '../support/app';
import {
  addLink,
  modelRow,
  openModelFile,
  setMirror,
  startFileHost,
  storedWeights,
} from '../support/device-models';
import { say } from '../support/model-server';
import { tinyModel } from '../support/tiny-model';

test('the first screen leads through a local server and the sample to a first answer', async ({
  app,
  model,
}) => {
  const tab = await app.open('/');
  await expect(tab.message).toBeVisible();
  await tab.page.getByRole('button', { name: 'Use a local server' }).click();
  await tab.page.getByRole('link', { name: 'llama.cpp' }).click();
  await tab.page.getByLabel('Base URL').fill(model.baseUrl);
  await tab.page.getByLabel('Model').fill('scripted');
  await tab.button('Save').click();
  await expect(tab.main).toContainText('Using scripted.');
  await tab.button('Try the sample project').click();

  await tab.button('Add free shipping for orders of 50.00 or more.').click();
  await tab.button('Explain this project.').click();
  await expect(tab.message).toHaveValue('Explain this project.');
  model.will(say('It prices baskets.'));
  await tab.page.keyboard.press('Enter');
  await tab.answered('It prices baskets.');
});

test.describe(() => {
  test.use({ offlineCopy: true });

  test('a download can be cancelled, goes on after a break and a reload, and its model answers offline @slow', async ({
    app,
  }) => {
    const weights = tinyModel();
    const asked: string[] = [];
    let drop = () => {};
    const host = await startFileHost(({ url = '', headers }, response) => {
      asked.push(`${path.basename(url)} ${headers.range ?? 'all'}`);
      const from = Number(/\d+/.exec(headers.range ?? '')?.[0] ?? 0);
      const size = url.includes('Qwen') ? OFFERED[0].bytes : weights.length;
      response.writeHead(from ? 206 : 200, { 'content-length': size - from });
      if (from >= 2000) return void response.end(weights.subarray(from));
      response.write(weights.subarray(from, from + 1000));
      drop = () => response.destroy();
    });
    const tab = await app.open();
    await tab.page.getByRole('button', { name: 'Run on this device' }).click();
    await setMirror(tab, host.origin);
    const offered = modelRow(tab, OFFERED[0].name);
    await offered.getByRole('button', { name: 'Download' }).click();
    await expect(offered).toContainText('1 kB of 1.3 GB');
    await tab.button('Cancel').click();
    await expect(offered.getByRole('button', { name: 'Download' })).toBeVisible();
    await expect.poll(() => storedWeights(tab)).toBe(0);

    await addLink(tab, 'https://huggingface.co/some/one/blob/main/tiny.gguf');
    await expect(modelRow(tab, 'tiny')).toContainText('1 kB of');
    drop();
    await expect(modelRow(tab, 'tiny')).toContainText('What has arrived is kept');
    await tab.button('Try again').click();
    await expect(modelRow(tab, 'tiny')).toContainText('2 kB of');
    await tab.page.reload();
    await expect(tab.main).toContainText('Using tiny.');
    expect(asked.slice(1)).toEqual(['tiny.gguf all', 'tiny.gguf bytes=1000-', 'tiny.gguf bytes=2000-']);
    await tab.untilStored();
    host.close();
    app.host.close();
    await tab.page.reload();

    await tab.send('Hi');
    await tab.answered('Hello');
    const chat = tab.page.url();
    await tab.go('/settings/providers/device');
    await tab.button('Remove tiny').click();
    await tab.button('Remove').click();
    await expect.poll(() => storedWeights(tab)).toBe(0);
    await tab.page.goto(chat);
    await tab.send('Again');
    await expect(tab.page.getByRole('alert')).toContainText(/No model is chosen/);
  });
});

test('a file that is no model is refused with the cause, and a good one is taken', async ({ app }) => {
  const tab = await app.open('/settings/providers/device');
  const alert = tab.page.getByRole('alert');
  await openModelFile(tab, { name: 'page.gguf', buffer: Buffer.from('<html>') });
  await expect(alert).toContainText('not a GGUF file');

  const huge = path.join(app.scratch, 'huge.gguf');
  fs.writeFileSync(huge, 'GGUF');
  fs.truncateSync(huge, 2 ** 31);
  await openModelFile(tab, huge);
  await expect(alert).toContainText('2.1 GB at most');

  await openModelFile(tab, { name: 'cut.gguf', buffer: tinyModel().subarray(0, -500) });
  await expect(alert).toContainText('could not be loaded');
  await tab.button('Remove').click();

  await openModelFile(tab, { name: 'Tiny.GGUF', buffer: tinyModel() });
  await expect(modelRow(tab, 'Tiny')).toContainText(/chat only.*Default/);
  expect(await storedWeights(tab)).toBe(1);
});
