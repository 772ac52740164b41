import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { DIST, expect, test } from '../support/app';
import { listen } from '../support/http';
import { delta, gate, say } from '../support/model-server';

test.describe(() => {
  test.use({ offlineCopy: true });

  test('the app is installable, offers an update only between runs, and opens its history offline @slow', async ({
    app,
    tab,
    model,
  }) => {
    await tab.untilStored();
    const session = await app.context.newCDPSession(tab.page);
    expect((await session.send('Page.getInstallabilityErrors')).installabilityErrors).toEqual([]);

    const end = gate();
    model.will([delta({ content: 'Remember ' }), end.opened, ...say('this:\n\n```js\nconst kept = 1;\n```')]);
    await tab.send('Talk');
    await expect(tab.log).toContainText('Remember');

    const next = path.join(app.scratch, 'next');
    fs.cpSync(DIST, next, { recursive: true });
    fs.appendFileSync(path.join(next, 'sw.js'), '\n// A later version.');
    app.deploy(next);
    await tab.page.evaluate(async () => (await navigator.serviceWorker.ready).update());
    await expect(tab.button('Update')).toBeDisabled();
    end.open();
    await tab.answered('Remember this');
    const reloaded = tab.page.waitForEvent('load');
    await tab.button('Update').click();
    await reloaded;
    await expect(tab.log).toContainText('Remember this');
    await expect(tab.button('Update')).toBeHidden();

    const chat = tab.page.url();
    await app.context.close();
    app.host.close();
    await app.launch();
    const offline = await app.open(chat);
    await expect(offline.log.getByText('const', { exact: true })).toBeVisible();
    await offline.go('/settings/tools');
    await expect(offline.page.getByLabel('read_file')).toBeVisible();
    await expect(offline.page.getByRole('alert')).toHaveCount(0);
  });
});

test('the command serves the build, and refuses a busy port', async () => {
  const busy = await listen(() => {});
  const command = [path.join(DIST, '../dist-cli/main.js'), '--port', new URL(busy.origin).port];
  await expect(promisify(execFile)(process.execPath, command)).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining('is in use'),
  });
  busy.close();

  const server = spawn(process.execPath, command);
  try {
    expect(String(await once(server.stdout, 'data'))).toContain(busy.origin);
    expect(await (await fetch(busy.origin)).text()).toContain("script-src 'self'");
    expect((await fetch(`${busy.origin}/sandbox.html`)).headers.get('connection-allowlist')).toBe('()');
  } finally {
    server.kill();
  }
});
