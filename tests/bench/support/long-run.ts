import { expect, type Tab } from '../../support/app';
import type { Files, TestFolder } from '../../support/folder';
import { call, gate, say, type ModelServer } from '../../support/model-server';
import { words } from './answers';

const FILES = 20;
const EDIT_EVERY = 5;
/** Small enough for several compactions in 500 steps. */
const WINDOW = 64_000;

interface Run {
  tab: Tab;
  model: ModelServer;
  work: (files: Files) => Promise<TestFolder>;
}

/**
 * One turn of `steps` steps in `auto` mode, on screen, with both spending caps on. Each says a sentence and reads
 * a file of 2 KB, or every fifth edits one. The model answers step n once `before(n)` has settled.
 */
export async function longRun(
  { tab, model, work }: Run,
  steps: number,
  before: (step: number) => Promise<void>,
) {
  const settings = { stepLimit: steps + 10, chatCap: 1000, dayCap: 1000, defaultMode: 'auto' };
  await tab.put(
    'settings',
    Object.entries(settings).map(([key, value]) => ({ key, value, updatedAt: 0 })),
  );
  const [provider] = await tab.rows('providers');
  await tab.put('providers', [
    {
      ...provider,
      models: provider.models.map((info) => ({
        ...info,
        contextWindow: WINDOW,
        prices: { input: 1, output: 1 },
      })),
    },
  ]);
  await tab.go('/chat/new');
  await tab.page.reload();
  const files = Array.from({ length: FILES }, (_, n) => [`notes/${n}.txt`, `${words(n, 10)}\n`.repeat(40)]);
  const folder = await work({ ...Object.fromEntries(files), 'count.txt': 'edits: 0\n' });

  const ended = gate();
  let step = 0;
  model.onSideJob('summary', say(words(0, 300)));
  model.always(async () => {
    // Hundreds of whole requests would otherwise pile up here.
    model.requests.length = model.bodies.length = 0;
    await before(++step);
    if (step > steps) {
      ended.open();
      return say('All done.');
    }
    const edit = step / EDIT_EVERY;
    const action = Number.isInteger(edit)
      ? call('patch_file', { path: 'count.txt', old_text: `edits: ${edit - 1}`, new_text: `edits: ${edit}` })
      : call('read_file', { path: `notes/${step % FILES}.txt` });
    return [...say(`Step ${step}: ${words(step, 20)}.`).slice(0, -2), ...action];
  });
  await tab.send('Go through the notes.');
  await ended.opened;
  await tab.answered('All done.');
  expect(folder.read('count.txt')).toBe(`edits: ${Math.floor(steps / EDIT_EVERY)}\n`);
}
