import { SAMPLE_FILES } from '../../src/features/folders/engine/sample-project';
import { expect, test } from '../support/app';
import { call, say } from '../support/model-server';

const RUNS = { timeout: 60_000 };

test('a fix is reviewed with its tests passed, before anything is on the disk', async ({
  tab,
  model,
  work,
}) => {
  const folder = await work(SAMPLE_FILES);
  const runTests = call('run_command', { command: 'npm test 2>&1 | tail -n 60' });
  model.will(
    runTests,
    call('patch_file', { path: 'src/basket.js', old_text: 'goods - discount +', new_text: 'goods +' }),
    call('run_command', { command: 'npm test' }),
    say('Fixed.'),
  );
  await tab.send('/mode review');
  await tab.send('Fix the bug');
  await expect(tab.log.getByText('Fixed.')).toBeVisible(RUNS);
  await expect(tab.log.getByText('1 failed, 1 passed')).toBeVisible();
  await expect(tab.log.getByText('2 passed', { exact: true })).toBeVisible();
  const checks = tab.page.getByRole('region', { name: 'Checks' });
  await expect(checks).toContainText(/Checks passed on this draft.*npm test\s*2 passed/);
  expect(folder.snapshot()).toEqual(SAMPLE_FILES);

  await tab.button('test/basket.test.js:12').click();
  await expect(tab.page.locator('.cm-activeLine')).toContainText('total(items, 10)');
  await tab.page.keyboard.press('Escape');

  await tab.button('Edit before applying').click();
  await tab.page.getByRole('textbox', { name: 'basket.js' }).press('ControlOrMeta+End');
  await tab.page.keyboard.type('throw 1;');
  await tab.page.keyboard.press('ControlOrMeta+s');
  await expect(checks).toContainText(/Checks are outdated.*src\/basket.js has changed since/);
  await tab.button('Run checks').click();
  await expect(checks).toContainText(/Checks failed on this draft.*1 failed/, RUNS);

  await expect(tab.button('Run checks')).toBeEnabled();
  await expect(checks).toContainText('Checks failed');

  await tab.button('Edit checks').click();
  await tab.page.getByLabel('Commands').fill('npm test\necho started; sleep 60');
  await tab.button('Save').click();
  await expect(checks).toContainText('not run');
  await tab.button('Run checks').click();
  await expect(checks.getByText('started', { exact: true })).toBeVisible(RUNS);
  await tab.button('Stop checks').click();
  await expect(tab.button('Run checks')).toBeEnabled();
  expect(folder.snapshot()).toEqual(SAMPLE_FILES);
});

test('a hand edit of a package outdates a run that had it from an earlier command, also after a reload @slow', async ({
  tab,
  model,
  work,
}) => {
  const file = 'node_modules/used/index.js';
  const folder = await work({
    '.gitignore': 'node_modules',
    'package.json': JSON.stringify({ scripts: { test: `node -e "require('used')"` } }),
    [file]: '',
  });
  const runTests = call('run_command', { command: 'npm test' });
  model.will(call('write_file', { path: 'a.txt', content: 'a' }), runTests, runTests, say('Written.'));
  await tab.send('/mode review');
  await tab.send('Write it');
  await expect(tab.log.getByText('Written.')).toBeVisible(RUNS);
  const checks = tab.page.getByRole('region', { name: 'Checks' });
  await expect(checks).toContainText('Checks passed');

  folder.write({ [file]: '// One.' });
  // The browser reports a change some moments late.
  await expect(async () => {
    await tab.page.evaluate(() => dispatchEvent(new Event('focus')));
    await expect(checks).toContainText(`${file} has changed since`, { timeout: 2000 });
  }).toPass(RUNS);

  await tab.button('Run checks').click();
  await expect(checks).toContainText('Checks passed', RUNS);
  await tab.page.reload();
  await expect(checks).toContainText('Checks passed');
  const address = tab.page.url();
  await tab.page.goto('about:blank');
  folder.write({ [file]: '// Two.' });
  await tab.page.goto(address);
  await expect(checks).toContainText(`${file} has changed since`);
});
