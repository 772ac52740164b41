import { expect, test } from '../support/app';
import { gitFiles, makeRepository } from '../support/git';
import { call, say } from '../support/model-server';

test('real git agrees with status and diff, and accepts the commits', async ({ tab, model, work }) => {
  const folder = await work({});
  const git = makeRepository(folder);
  const before = gitFiles(folder);
  const expected = [git('status', '--porcelain'), git('diff')].map((text) => text.trimEnd());
  const staged = git('diff', '--staged');
  model.will(
    call('run_command', { command: 'git status --porcelain' }),
    call('run_command', { command: 'git diff' }),
    call('run_command', { command: 'git commit -m "Third" run.sh new' }),
    call('write_file', { path: 'src/a.txt', content: 'drafted\n' }),
    say('Committed it.'),
  );
  await tab.send('/mode review');
  await tab.button('Attach commits').click();
  await tab.page.getByRole('checkbox', { name: 'Second' }).check();
  await tab.button('Attach').click();
  await tab.message.press('Enter');

  await expect(tab.log.getByRole('region', { name: 'project/run.sh' }).getByRole('insertion')).toHaveText(
    '2',
  );
  expect(model.requests[0]?.messages.at(-1)?.content).toMatch(/With a body[^]*\+4/);
  expect(model.results()).toEqual(expected);
  expect(gitFiles(folder)).toEqual(before);
  await tab.button('Approve').click();
  await tab.answered('Committed it.');
  expect(model.results()[2]).toContain('] Third');
  expect(git('show', '--raw', '--format=%s')).toMatch(
    /^Third\n\n.*new\/deep\/n.txt\n:100755 100755.*run.sh\n$/,
  );

  await tab.button('Commit to a new branch').click();
  await tab.page.getByLabel('Branch', { exact: true }).fill('try/it');
  await tab.page.getByLabel('What the commit does').fill('From the draft');
  await tab.button('Commit').click();
  await expect(tab.page.getByText('Committed to try/it.')).toBeVisible();
  expect([git('show', 'try/it:src/a.txt'), folder.read('src/a.txt')]).toEqual(['drafted\n', '1\n2\n3\n4\n']);
  expect([git('diff', '--staged'), git('fsck', '--strict', '--no-dangling')]).toEqual([staged, '']);
});

for (const ending of ['Stop', 'a reload']) {
  test(`a commit is reported, and made once, when ${ending} cuts its command short`, async ({
    tab,
    model,
    work,
  }) => {
    const git = makeRepository(await work({}));
    model.will(call('run_command', { command: 'git commit -am x && sleep 50' }), say('Seen.'));
    await tab.send('Commit');
    await tab.button('Approve').click();
    const effects = tab.log.getByRole('list', { name: 'Done outside the draft' });
    await expect(effects).toContainText('] x');
    if (ending === 'Stop') {
      await tab.button('Stop').click();
      await expect(tab.button('Stop')).toBeHidden();
      await tab.send('What happened?');
    } else await tab.page.reload();
    await tab.answered('Seen.');
    const commit = `[main ${git('rev-parse', '--short=7', 'HEAD').trim()}] x`;
    await expect(effects).toContainText(commit);
    expect(model.results()).toEqual([expect.stringContaining(`that stays: ${commit}`)]);
    expect(model.results()[0]).not.toMatch(/no effect|unknown/);
    expect(git('log', '--format=%s')).toBe('x\nSecond\nFirst\n');
  });
}
