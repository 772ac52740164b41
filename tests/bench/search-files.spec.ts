import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, type Tab } from '../support/app';
import { bareDates } from './support/bare-dates';
import { timedCall } from './support/calls';
import { sourceFiles } from './support/corpus';
import { interleave, median, report, ROUNDS, SCALE } from './support/report';

const FILES = 10_000 * SCALE;
const OPEN_MS = 10_000;

function countFilters() {
  const result = <T>(request: IDBRequest<T>) =>
    new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
  return result(indexedDB.open('deskhand')).then((db) =>
    result(db.transaction('searchFilters').objectStore('searchFilters').count()).finally(() => db.close()),
  );
}

/** A rare word, a common one, a choice in any case, a class before a word, and no word at all. */
const PATTERNS = [
  'reconcileLedger',
  'export function \\w+Token\\(',
  '(?i)hack|xxx',
  '\\w+Error\\b',
  '\\d{4}-\\d{2}-\\d{2}',
];

test('search_files against ripgrep', async ({ app, model }) => {
  const folder = app.folder({ '.gitignore': 'dist\n' });
  for (const [name, text] of sourceFiles(FILES, 8000)) folder.write({ [name]: text });
  // Or the system would write them out during the measures.
  execFileSync('sync');
  let tab: Tab;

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

  const size = `${FILES.toLocaleString('en')} files`;
  const native = () => median(Array.from({ length: 5 }, () => ripgrep(PATTERNS[0])));
  const cold = await interleave(ROUNDS, {
    rg: native,
    async opened() {
      await app.wipeProfile();
      tab = await app.open('/settings/providers/new');
      await tab.addModel(model.baseUrl);
      await tab.dropFolder(folder);
      await sleep(OPEN_MS);
      return search(PATTERNS[0]);
    },
    async restarted() {
      // At ten times the size, the reading is still going on.
      await expect.poll(() => tab.page.evaluate(countFilters), { timeout: 1_800_000 }).toBeGreaterThan(0);
      const address = tab.page.url();
      await app.context.close();
      await app.launch();
      tab = await app.open(address);
      return search(PATTERNS[0]);
    },
    async bare() {
      await sleep(OPEN_MS * SCALE);
      const { ms, count } = await bareDates(tab.page);
      expect(count).toBe(FILES + 1);
      return ms;
    },
  });
  const baseline = { name: 'ripgrep', value: cold.rg };
  const first = `The first search of ${size}`;
  report({ work: `${first}, ten seconds after opening`, unit: 'ms', ours: cold.opened, baseline, atMost: 2 });
  report({ work: '… straight after a restart', unit: 'ms', ours: cold.restarted, baseline, atMost: 35 });
  report({
    work: '… against only asking for their dates',
    unit: 'ms',
    ours: cold.restarted,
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
