import fs from 'node:fs';
import path from 'node:path';
import { PRESETS } from '../../src/core/models/presets';
import { expect, test } from '../support/app';
import { drop } from '../support/browser';
import { approve, ask, lastAnswer } from '../support/real-turns';

/** A cheap model of each, as of December 2026. The others have none that every account can call. */
const MODELS: Record<string, string> = {
  openai: 'gpt-5.4-mini',
  anthropic: 'claude-haiku-4-5',
  gemini: 'gemini-flash-latest',
  openrouter: 'anthropic/claude-haiku-4.5',
  deepseek: 'deepseek-flash',
  zhipu: 'glm-5.3-flash',
  zai: 'glm-5.3-flash',
  moonshot: 'kimi-k2.6',
  qwen: 'qwen-plus',
  groq: 'openai/gpt-oss-120b',
  mistral: 'mistral-small-latest',
  xai: 'grok-4.3',
};

for (const { id, name, local, baseUrl } of PRESETS) {
  const prefix = id.toUpperCase();
  const key = process.env[`${prefix}_API_KEY`] ?? '';
  const model = process.env[`${prefix}_MODEL`] ?? MODELS[id];
  const url = process.env[`${prefix}_URL`] ?? baseUrl.replace('localhost', '127.0.0.1');
  const missing = [
    !key && !local && `${prefix}_API_KEY`,
    !model && `${prefix}_MODEL`,
    url.includes('{') && `${prefix}_URL`,
  ].filter(Boolean);
  if (missing.length > 0) {
    test.skip(`${name} is skipped: set ${missing.join(' and ')}`, () => {});
    continue;
  }

  test(`${name}, ${model}: a tool loop, a reload, an image and a compaction`, async ({ app }) => {
    await app.context.close();
    await app.launch({ online: new URL(url).hostname !== '127.0.0.1' });
    const tab = await app.open(`/settings/providers/new-${id}`);
    const { page } = tab;
    await page.getByLabel('Base URL').fill(url);
    await page.getByLabel('API key').fill(key);
    await page.getByLabel('Model').fill(model);
    await tab.button('Save').click();
    const folder = app.folder({ 'orchard.txt': 'We grow apples.\n' });
    await tab.dropFolder(folder);

    await test.step('a tool loop', async () => {
      await ask(tab, 'Read the file orchard.txt.');
      await expect(lastAnswer(tab)).toContainText('apples');
      expect(await ask(tab, 'In orchard.txt, replace "apples" with "pears".')).toBe(true);
    });

    await test.step('a reload while an edit waits', async () => {
      await page.reload();
      await approve(tab);
      expect(folder.read('orchard.txt')).toBe('We grow pears.\n');
    });

    await test.step('an image', async () => {
      const data = await page.evaluate(() => {
        const canvas = Object.assign(document.createElement('canvas'), { width: 256, height: 256 });
        Object.assign(canvas.getContext('2d'), { fillStyle: 'red' }).fillRect(0, 0, 256, 256);
        return canvas.toDataURL().split(',')[1];
      });
      const file = path.join(app.scratch, 'square.png');
      fs.writeFileSync(file, data, 'base64');
      await drop(tab.main, file);
      await expect(page.getByAltText('square.png')).toBeVisible();
      await ask(tab, 'What colour is this image? Answer in one word, with no tool.');
      const isBlind = (await tab.rows('entries')).some(({ reading }) => reading);
      if (isBlind) await expect(tab.log).toContainText('cannot see square.png');
      else await expect(lastAnswer(tab)).toContainText(/red/i);
      console.log(`${name}: ${isBlind ? 'has no vision, and went on without the image' : 'saw the image'}`);
    });

    await test.step('a compaction', async () => {
      await ask(tab, '/compact');
      await expect(tab.log).toContainText('Context compacted');
      expect(await tab.rows('usage')).toContainEqual(expect.objectContaining({ purpose: 'summary' }));
      await ask(tab, 'Read the file orchard.txt.');
      // What matters is that the provider takes the new segment. How well a small model words its answer does not.
      const newest = (await tab.rows('entries')).toSorted((a, b) => a.depth - b.depth).at(-1);
      expect(newest).toMatchObject({
        kind: 'assistant',
        ending: 'complete',
        text: expect.stringMatching(/\w/),
      });
    });
    const [{ models }] = await tab.rows('providers');
    console.log(`${name}: what is known of the model now: ${JSON.stringify(models)}`);
  });
}
