import { expect, test } from '../support/app';
import { nativeIn } from '../support/git';
import { startGitea } from '../support/gitea';
import { call, say } from '../support/model-server';

const tool = (name: string, input = {}) => call('use_tool', { name, input });

test('on a real Gitea, a draft becomes a pull request, fails its CI, is fixed, passes and is pulled', async ({
  app,
  tab,
  model,
}) => {
  const { origin, token, api, close } = await startGitea();
  try {
    const folder = app.folder({ 'main.go': 'package main\n' });
    const local = (command: string) => nativeIn(folder, command).stdout;
    local(`git init -qb main; git config user.name Ann; git config user.email ann@example.com; git add -A; git commit -qm First
      git remote add origin git@127.0.0.1:ann/project.git`);
    const pull = () => api('/repos/ann/project/pulls/1');
    const report = async (state: string, description: string) =>
      api(`/repos/ann/project/statuses/${local('git rev-parse pear').trim()}`, {
        state,
        description,
        context: 'go test',
        target_url: `${origin}/ci/1`,
      });
    function turn(...calls: ReturnType<typeof call>[]) {
      const answer = `Turn ${model.requests.length} is over.`;
      model.will(...calls, say(answer));
      return () => tab.answered(answer);
    }

    await tab.go('/settings/git');
    await tab.button('Add a token').click();
    await tab.page.getByLabel('Address').fill(origin);
    await tab.saveGitToken(token, 'gitea');
    await expect(tab.main.getByRole('listitem').filter({ hasText: origin })).toBeVisible();
    await tab.go('/chat/new');
    await tab.dropFolder(folder);
    await tab.send('/mode review');

    let over = turn(call('run_command', { command: 'git push origin main' }));
    await tab.send('Publish it');
    await tab.button('Approve').click();
    await over();
    expect(model.results().at(-1)).toContain('[new branch]');

    over = turn(
      call('write_file', { path: 'pear.go', content: 'package pear\n' }),
      tool('open_pull_request', { title: 'Add a pear', body: 'It is ripe.', branch: 'pear' }),
    );
    await tab.send('Add a pear, and open a pull request');
    await tab.button('Approve').click();
    await over();
    expect(await pull()).toMatchObject({
      title: 'Add a pear',
      body: 'It is ripe.',
      head: { ref: 'pear' },
      base: { ref: 'main' },
    });
    const ci = tab.page.getByRole('region', { name: 'CI' });
    await expect(ci.getByRole('link', { name: 'Pull request #1' })).toHaveAttribute(
      'href',
      `${origin}/ann/project/pulls/1`,
    );

    await report('failure', 'pear.go:1: found packages main and pear');
    await expect(ci.getByRole('status')).toHaveText('CI failed');
    over = turn(
      tool('get_ci_status'),
      call('write_file', { path: 'pear.go', content: 'package main\n' }),
      tool('open_pull_request', { title: 'Use one package' }),
    );
    await tab.button('Ask for a fix').click();
    await tab.button('Approve').click();
    await over();
    expect(model.results().at(-3)).toContain('failed: go test · pear.go:1: found packages main and pear');
    await expect.poll(async () => (await pull()).head.sha).toBe(local('git rev-parse pear').trim());
    await report('success', 'ok');
    await expect(ci.getByRole('status')).toHaveText('CI passed');

    // Another chat finds the pull request that is open for that branch.
    await tab.button('Discard all').click();
    await tab.go('/chat/new');
    await tab.dropFolder(folder);
    over = turn(tool('open_pull_request', { title: 'Again', branch: 'pear' }));
    await tab.send('Propose it');
    await tab.button('Approve').click();
    await over();
    expect(model.results().at(-1)).toContain('Pull request #1 into main is open');

    await expect(() => api('/repos/ann/project/pulls/1/merge', { Do: 'merge' })).toPass();
    over = turn(call('run_command', { command: 'git pull' }));
    await tab.send('Pull');
    for (const step of ['git fetch', 'git merge']) {
      await expect(tab.log.locator('[data-question]')).toContainText(step);
      await tab.button('Approve').click();
    }
    await over();
    expect(local('git fsck --strict; git status -s; cat pear.go; git rev-list --count HEAD')).toBe(
      'package main\n4\n',
    );
  } finally {
    close();
  }
});
