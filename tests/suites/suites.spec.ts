import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '../support/app';
import { call, say } from '../support/model-server';
import { verbose } from './verdicts';

const { SUITE_FOLDER, SUITE_COMMAND = '' } = process.env;
const PROJECTS = path.join(import.meta.dirname, 'projects');
const OUTPUT = 'suite-output.txt';

/** Each of ours has tests that fail on purpose, and must agree in full. */
const OURS = [
  ['node-test', 'npm test'],
  ['mocha', 'npm test'],
  ['vitest', 'npm test'],
  ['jest', 'npm test'],
  ['pytest', 'source .venv/bin/activate && pytest'],
  ['tools', 'npm run --silent check'],
].map(([within, command]) => ({ folder: PROJECTS, within, command, share: 1 }));

const suites = SUITE_FOLDER
  ? [{ folder: SUITE_FOLDER, within: '.', command: SUITE_COMMAND, share: 0.95 }]
  : OURS;

for (const { folder, within, command, share } of suites) {
  const title = path.basename(path.join(folder, within));
  test(`${title}: ${command} gives the native verdicts`, async ({ app, tab, model }, info) => {
    // Both runs get a copy, since a test may write. Installed packages are hard links, which makes that quick.
    const copy = app.folder({}, path.basename(folder));
    fs.cpSync(folder, copy.root, {
      recursive: true,
      verbatimSymlinks: true,
      filter: (from) =>
        !/^(node_modules|\.venv)$/.test(path.basename(from)) ||
        linkTree(from, from.replace(folder, copy.root)),
    });
    const { line, read } = verbose(path.join(copy.root, within), command);
    const script = `(cd ${within} && ${line}) > ${OUTPUT} 2>&1`;

    await tab.dropFolder(copy);
    await tab.send('/mode auto');
    async function runHere(answer: string) {
      model.will(call('run_command', { command: script, timeout: 600 }), say(answer));
      const startedAt = Date.now();
      await tab.send('Run the tests');
      const [done, approve] = [tab.log.getByText(answer, { exact: true }), tab.button('Approve')];
      do {
        await expect(done.or(approve)).toBeVisible({ timeout: 700_000 });
        if (await approve.isVisible()) await approve.click();
      } while (!(await done.isVisible()));
      const [seconds, result] = [(Date.now() - startedAt) / 1000, model.results().at(-1)];
      return { seconds, result, output: copy.read(OUTPUT) };
    }
    const { seconds, result, output } = await runHere('Ran.');
    expect(result).toContain(OUTPUT);
    // A second run reads the packages from what the first has left in memory.
    const again = await runHere('Ran again.');
    fs.rmSync(path.join(copy.root, OUTPUT));

    const env = {
      ...Object.fromEntries(
        Object.entries(process.env).filter(
          ([name]) => !/^(npm_|FORCE_COLOR|NO_COLOR|CI$|NODE_OPTIONS)/.test(name),
        ),
      ),
      TERM: 'dumb',
    };
    const nativeAt = Date.now();
    const ran = spawnSync('bash', ['-c', script], { cwd: copy.root, env, stdio: 'ignore' });
    const nativeSeconds = (Date.now() - nativeAt) / 1000;
    fs.writeFileSync(info.outputPath('native.txt'), copy.read(OUTPUT));
    fs.writeFileSync(info.outputPath('deskhand.txt'), `${output}\n${result}`);

    const [native, here] = [read(copy.read(OUTPUT), copy.root), read(output, `/${path.basename(folder)}`)];
    const differing = [...native].filter(([name, verdict]) => here.get(name) !== verdict);
    const failing = [...native.values()].filter((verdict) => verdict === 'failed').length;
    const same = native.size - differing.length;
    console.log(
      `${title}: ${same} of ${native.size} verdicts are the same. ${failing} fail natively. ${seconds.toFixed(1)} s, then ${again.seconds.toFixed(1)} s, and ${nativeSeconds.toFixed(1)} s natively.`,
    );
    for (const [name, verdict] of differing.slice(0, 60))
      console.log(`  ${verdict} natively, ${here.get(name) ?? 'absent'} here: ${name.trim()}`);
    if (differing.length > 0) console.log(`Both outputs are in ${info.outputDir}`);

    expect(native.size, 'tests that ran natively').toBeGreaterThan(0);
    expect(
      differing.filter(([name, verdict]) => verdict === 'failed' && here.get(name) === 'passed'),
      'pass here, and fail natively',
    ).toEqual([]);
    expect(read(again.output, `/${path.basename(folder)}`), 'the second run').toEqual(here);
    expect(same / native.size).toBeGreaterThanOrEqual(share);
    if (share === 1) expect([here.size, /\[Exit code/.test(result)]).toEqual([native.size, ran.status !== 0]);
  });
}

/** Returns false, so that the tree is not copied too. */
function linkTree(from: string, to: string) {
  fs.mkdirSync(path.dirname(to), { recursive: true });
  return spawnSync('cp', ['-al', from, to]).status !== 0;
}
