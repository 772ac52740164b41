import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '../support/app';
import { bareRead } from './support/bare-read';
import { timedCall } from './support/calls';
import { sourceFiles } from './support/corpus';
import { interleave, median, report, ROUNDS, SCALE } from './support/report';

const FILES = 10_000 * SCALE;

/** A rare word, a common one, a choice in any case, a class before a word, and no word at all. */
const PATTERNS = [
  'reconcileLedger',
  'export function \\w+Token\\(',
  '(?i)hack|xxx',
  '\\w+Error\\b',
  '\\d{4}-\\d{2}-\\d{2}',
];

test('search_files against ripgrep', async ({ app, tab, model }) => {
  const folder = app.folder({ '.gitignore': 'dist\n' });
  for (const [name, text] of sourceFiles(FILES, 8000)) folder.write({ [name]: text });
  // Or the system would write them out during the measures.
  execFileSync('sync');
  await tab.dropFolder(folder);

  const counts = new Map<string, number>();
  function ripgrep(pattern: string) {
    const started = performance.now();
    const output = execFileSync('rg', ['-n', pattern, '.'], { cwd: folder.root, maxBuffer: 2 ** 30 });
    const ms = performance.now() - started;
    counts.set(pattern, output.toString().split('\n').length - 1);
    return ms;
  }
  async function search(pattern: string) {
    const { ms, text } = await timedCall(tab, model, 'search_files', { pattern });
    expect(Number(/ of (\d+) matches/.exec(text)?.[1] ?? text.split('\n').length)).toBe(counts.get(pattern));
    return ms;
  }

  const size = `${FILES.toLocaleString('en')} files, ${80 * SCALE} MB`;
  async function forgetAll() {
    await tab.page.reload();
    await expect(tab.message).toBeVisible();
    await sleep(2000);
  }
  const cold = await interleave(ROUNDS, {
    async bare() {
      await forgetAll();
      const { ms, count } = await bareRead(tab.page);
      expect(count).toBe(FILES + 1);
      return ms;
    },
    async rg() {
      await forgetAll();
      return median(Array.from({ length: 5 }, () => ripgrep(PATTERNS[0])));
    },
    ours: async () =>
      (await Promise.all([search(PATTERNS[0]), tab.log.getByRole('progressbar').waitFor()]))[0],
  });
  const first = { unit: 'ms', ours: cold.ours };
  report({
    ...first,
    work: `First search_files, ${size}`,
    baseline: { name: 'ripgrep', value: cold.rg },
    atMost: 50,
  });
  report({
    ...first,
    work: '… against only reading them',
    baseline: { name: 'the browser', value: cold.bare },
  });

  const rows = [];
  for (const pattern of PATTERNS) {
    const { rg, ours } = await interleave(SCALE > 1 ? ROUNDS : 15, {
      rg: () => ripgrep(pattern),
      ours: () => search(pattern),
    });
    rows.push({ unit: 'ms', ours, baseline: { name: 'ripgrep', value: rg }, ratio: ours / rg });
    console.log(`${pattern}: ${ours} ms against ${Math.round(rg)} ms, ${counts.get(pattern)} matches`);
  }
  const ratios = rows.map(({ ratio }) => ratio);
  const rowOf = (ratio: number) => rows[ratios.indexOf(ratio)];
  report({ ...rowOf(median(ratios)), work: 'Warm search_files, the median of five patterns', atMost: 0.5 });
  report({ ...rowOf(Math.max(...ratios)), work: 'Warm search_files, the worst of them', atMost: 2 });

  folder.write({ 'src/p0/m0/f1.ts': 'reconcileLedger();\n' });
  const after = { name: 'ripgrep', value: ripgrep(PATTERNS[0]) };
  report({
    work: 'search_files after an outside edit',
    unit: 'ms',
    ours: await search(PATTERNS[0]),
    baseline: after,
  });
});
