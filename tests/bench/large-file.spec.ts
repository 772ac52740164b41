import { expect, test } from '../support/app';
import { call, say } from '../support/model-server';
import { sourceFiles } from './support/corpus';
import { peakMemory } from './support/meters';
import { report } from './support/report';

/** It does not follow `BENCH_SCALE`, since a file may have 32 MB at most. */
const MEGABYTES = 20;
const [OLD, NEW] = ['export const retries = 3;', 'export const retries = 5;'];

test.skip(process.platform !== 'linux', 'The peak is read from /proc.');

test(`peak memory while editing a ${MEGABYTES} MB file`, async ({ tab, model, work }) => {
  const [head, tail] = [...sourceFiles(2, (MEGABYTES * 1e6) / 2)].map(([, text]) => text);
  const textWith = (line: string) => `${head}${line}\n${tail}`;
  const folder = await work({ 'large.ts': textWith(OLD) });
  const idle = await peakMemory(tab.page);

  model.will(
    call('read_file', { path: 'large.ts', offset: head.split('\n').length - 10, limit: 20 }),
    call('patch_file', { path: 'large.ts', old_text: OLD, new_text: NEW }),
    say('It retries five times now.'),
  );
  await tab.send('Retry five times');
  await expect(tab.log.getByRole('region', { name: 'project/large.ts' })).toContainText(NEW);
  expect(model.results()[0]).toContain(OLD);
  await tab.button('Approve').click();
  await tab.answered('five times now');
  // A failing `toBe` would print both texts.
  expect(folder.read('large.ts') === textWith(NEW)).toBe(true);
  await tab.button('Undo').click();
  await expect(tab.button('Redo')).toBeVisible();
  expect(folder.read('large.ts') === textWith(OLD)).toBe(true);

  const ours = await peakMemory(tab.page);
  report({ work: `Peak memory while editing a ${MEGABYTES} MB file`, unit: 'MB', ours, atMost: 500 });
  report({ work: '… before the edit', unit: 'MB', ours: idle });
});
