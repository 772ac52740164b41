import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '../support/app';
import { install } from '../support/installed';
import { THINKING_MS, timedCall } from './support/calls';
import { sourceFiles } from './support/corpus';
import { interleave, median, report, ROUNDS, SCALE } from './support/report';

const FILES = 5000 * SCALE;

test('everyday commands in a large folder', async ({ app, tab, model }) => {
  const folder = app.folder({ 'a.txt': 'a\n' });
  for (const [name, text] of sourceFiles(FILES, 8000)) folder.write({ [name]: text });
  execFileSync('sync');
  await tab.dropFolder(folder);
  const step = (name: string, input: object) =>
    sleep(THINKING_MS).then(() => timedCall(tab, model, name, input));

  await step('run_command', { command: 'true' });
  const { ours, read } = await interleave(5, {
    ours: async () => (await step('run_command', { command: 'true' })).ms,
    read: async () => (await step('read_file', { path: 'a.txt' })).ms,
  });
  const baseline = { name: 'a step that reads a file', value: read };
  report({ work: 'A step that runs `true`', unit: 'ms', ours, baseline, atMost: 1.5 });

  for (const search of ['grep -rl reconcileLedger .', "find . -name '*7.ts'"]) {
    const command = `${search} | wc -l`;
    let expected = '';
    const measures = {
      native() {
        const started = performance.now();
        expected = execFileSync('bash', ['-c', command], { cwd: folder.root, encoding: 'utf8' }).trim();
        return performance.now() - started;
      },
      async here() {
        const { ms, text } = await step('run_command', { command });
        expect(text).toBe(expected);
        return ms;
      },
    };
    await interleave(1, measures);
    const { native, here } = await interleave(ROUNDS, measures);
    const work = `Warm \`${search.split(' ')[0]}\`, ${FILES.toLocaleString('en')} files`;
    report({ work, unit: 'ms', ours: here, baseline: { name: 'the GNU one', value: native }, atMost: 5 });
  }
});

test('a preview after one edit against its first build', async ({ tab, model, work }) => {
  const app = (word: string) =>
    `import { createRoot } from 'react-dom/client';\ncreateRoot(document.body).render(<h1>${word}</h1>);`;
  const folder = await work({ 'index.html': '<script type="module" src="/main.tsx"></script>' });
  install(folder, 'react', 'react-dom');
  await tab.send('/mode review');
  async function look(word: string) {
    await timedCall(tab, model, 'write_file', { path: 'main.tsx', content: app(word) });
    const { ms, text } = await timedCall(tab, model, 'use_tool', {
      name: 'inspect_page',
      input: { path: 'index.html' },
    });
    expect(text).toContain(`Text:\n${word}`);
    return ms;
  }
  const baseline = { name: 'its first build', value: await look('First') };
  const later: number[] = [];
  for (let round = 0; round < ROUNDS; round++) later.push(await look(`Edit ${round}`));
  report({ work: 'A preview after one edit', unit: 'ms', ours: median(later), baseline, atMost: 0.3 });
});
