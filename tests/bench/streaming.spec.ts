import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import sirv from 'sirv';
import { build } from 'vite';
import { expect, test, type App, type Tab } from '../support/app';
import { scratchDirectory } from '../support/folder';
import { listen } from '../support/http';
import { say, type ModelServer } from '../support/model-server';
import { ANSWERS } from './support/answers';
import { watchCpu, watchTasks } from './support/meters';
import { interleave, report, ROUNDS, SCALE } from './support/report';

/** Between two deltas of 40 characters. */
const PACE_MS = 16;
/** As the app batches. */
const BATCH_MS = 40;
const LAST_WORDS = 'That is all.';

let baseline: Awaited<ReturnType<typeof listen>>;
const built = scratchDirectory();
test.beforeAll(async () => {
  await build({
    configFile: false,
    root: path.join(import.meta.dirname, 'streamdown'),
    plugins: [react(), tailwindcss()],
    logLevel: 'error',
    build: { outDir: built.root, reportCompressedSize: false },
  });
  baseline = await listen(sirv(built.root));
});
test.afterAll(() => {
  baseline.close();
  built.remove();
});

/** What `meter` reads from the question until the whole answer is on screen. Nothing polls the page meanwhile. */
async function stream(
  page: Page,
  model: ModelServer,
  answer: string,
  ask: () => Promise<unknown>,
  meter = watchCpu,
) {
  const text = `${answer}\n${answer.split('```').length % 2 ? '' : '```\n'}\n${LAST_WORDS}`;
  const sent = new Promise((resolve) =>
    model.will(() => {
      const pieces = say(text).flatMap((piece, index) => [sleep(index * PACE_MS), piece]);
      resolve(pieces.at(-2));
      return pieces;
    }),
  );
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await page.bringToFront();
  // The same on both sides, and clear of the text.
  await page.mouse.move(0, 0);
  await sleep(500);
  const stop = await meter(page);
  await ask();
  await sent;
  await page.waitForFunction(() => document.querySelector('article[aria-busy=false]'), null, {
    polling: 100,
    timeout: 0,
  });
  await sleep(500);
  const spent = await stop();

  const shown = page.locator('article[aria-busy=false]');
  await expect(shown.locator('p').last()).toHaveText(LAST_WORDS);
  await expect(shown.locator('p').last()).toBeInViewport();
  await expect(shown.locator('tr')).toHaveCount(text.match(/^\| (?!-)/gm)?.length ?? 0);
  if (text.includes('```ts')) await expect(shown.locator('pre span[style]').nth(20)).toBeAttached();
  return spent;
}

/** Both sides, warmed by one short answer each. */
async function contestants(app: App, tab: Tab, model: ModelServer) {
  const theirs = await app.context.newPage();
  await theirs.goto(baseline.origin);
  const ours = async (answer: string, meter = watchCpu) => {
    await tab.go('/chat/new');
    await tab.message.fill('Go on');
    return stream(tab.page, model, answer, () => tab.page.keyboard.press('Enter'), meter);
  };
  const streamdown = async (answer: string) => {
    const ask = () => theirs.evaluate(`void ask(${JSON.stringify(model.baseUrl)}, ${BATCH_MS})`);
    const spent = await stream(theirs, model, answer, ask);
    await theirs.evaluate('empty()');
    return spent;
  };
  await ours(ANSWERS.mixed(4000, 900));
  await streamdown(ANSWERS.mixed(4000, 900));
  return { ours, streamdown };
}

const CASES = [
  { kind: 'mixed', size: 40_000 * SCALE, name: `${40 * SCALE} KB answer`, atMost: 0.5 },
  { kind: 'table', size: 300 * SCALE, name: `${300 * SCALE}-row table`, atMost: 0.25 },
  { kind: 'fence', size: 20_000 * SCALE, name: `${20 * SCALE} KB code fence`, atMost: 0.25 },
] as const;

for (const { kind, size, name, atMost } of CASES) {
  test(`a streamed ${name}`, async ({ app, tab, model }) => {
    const { ours, streamdown } = await contestants(app, tab, model);
    let from = 0;
    const answer = (share = 1) => ANSWERS[kind](size * share, from);
    const cpu = await interleave(ROUNDS, {
      ours: () => (from++, ours(answer())),
      // It takes many minutes at a larger scale, where only our own growth is of interest.
      ...(SCALE === 1 && { streamdown: () => streamdown(answer()) }),
      tenth: () => ours(answer(0.1)),
    });
    // Tracing costs CPU, so it has a run of its own.
    const longest = await ours(answer(), watchTasks);

    const row = { unit: 'ms', ours: cpu.ours };
    if (SCALE === 1) {
      const work = `Main-thread CPU for a streamed ${name}`;
      report({ ...row, work, baseline: { name: 'streamdown', value: cpu.streamdown }, atMost });
    }
    report({
      ...row,
      work: `… a ${name} against a tenth of it`,
      baseline: { name: 'ours', value: cpu.tenth },
      atMost: 12,
    });
    report({ work: '… its longest task', unit: 'ms', ours: longest, atMost: 50 });
  });
}
