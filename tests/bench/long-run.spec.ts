import { expect, test } from '../support/app';
import { watchDatabase, type DatabaseWork } from './support/database-meter';
import { chatMaker } from './support/history';
import { longRun } from './support/long-run';
import { heapSize } from './support/meters';
import { report, SCALE } from './support/report';

const MESSAGES = 100_000 * SCALE;
const A_CHAT = 1000;
const [EARLY, LATE] = [10, 500 * SCALE];
/** Five steps hold one edit, so a step's work is the mean of the five that end with it. */
const SPAN = 5;

test('database work and heap in a long run', async ({ tab, model, work }) => {
  const makeChat = await chatMaker(tab, model);
  for (let stored = 0; stored < MESSAGES; stored += A_CHAT) await makeChat(A_CHAT);

  let read: () => Promise<DatabaseWork>;
  const done: Record<number, DatabaseWork> = {};
  const heaps: Record<number, number> = {};
  await longRun({ tab, model, work }, LATE, async (next) => {
    const step = next - 1;
    read ??= await watchDatabase(tab.page);
    // Each measured step waits for the screen, so that none shares its reads with the next.
    if ([EARLY, LATE].some((last) => step >= last - SPAN && step <= last)) done[step] = await read();
    if (step === LATE / 2 || step === LATE) heaps[step] = await heapSize(tab.page);
  });

  for (const [label, unit] of [
    [`Database work for step ${LATE} of a run`, 'records'],
    ['… in bytes', 'bytes'],
  ] as const) {
    const at = (step: number) => (done[step][unit] - done[step - SPAN][unit]) / SPAN;
    report({
      work: label,
      unit,
      ours: at(LATE),
      baseline: { name: `step ${EARLY}`, value: at(EARLY) },
      atMost: 1.3,
    });
  }
  const heap = { unit: 'MB', ours: heaps[LATE] };
  const stored = MESSAGES.toLocaleString('en');
  report({
    ...heap,
    work: `JS heap of page and workers, ${stored} messages, after ${LATE} steps`,
    atMost: 150,
  });
  report({
    ...heap,
    work: '… its growth',
    baseline: { name: `step ${LATE / 2}`, value: heaps[LATE / 2] },
    atMost: 1.1,
  });

  // A search that finds nothing reads every message, and keeps what it has read.
  await tab.page.keyboard.press('ControlOrMeta+k');
  await tab.page.getByRole('dialog').getByRole('combobox').first().fill('not in any message');
  await expect(tab.page.getByText('Searching')).toBeVisible();
  await expect(tab.page.getByText('Searching')).toBeHidden({ timeout: 600_000 });
  report({
    ...heap,
    work: '… after a search of every message',
    ours: await heapSize(tab.page),
    atMost: 150,
  });
});
