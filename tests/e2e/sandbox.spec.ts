import { API_KEY, expect, test } from '../support/app';
import { listen } from '../support/http';
import { call, say } from '../support/model-server';
import { startIndex } from '../support/wheels';

/** Its first start takes many seconds of a busy machine. */
const PYTHON_STARTS = { timeout: 120_000 };

const sh = (command: string, timeout?: number) => call('run_command', { command, timeout });
const py = (code: string, timeout?: number) => call('run_python', { code, timeout });

/** Ways to send a request, and to reach the app's storage. Each prints what came of it. */
const reachingOut = (origin: string) => `(async () => {
  const url = ${JSON.stringify(origin)};
  const ways = {
    fetch: () => fetch(url + '/fetch', { mode: 'no-cors' }),
    xhr: () => { const request = new XMLHttpRequest(); request.open('GET', url + '/xhr', false); request.send(); },
    import: () => (0, eval)('im' + 'port(' + JSON.stringify(url + '/import') + ')'),
    events: () => new Promise((_, reject) => { const source = new EventSource(url + '/events'); source.onerror = () => reject(source.close()); }),
    socket: () => new Promise((_, reject) => (new WebSocket(url.replace('http', 'ws') + '/socket').onerror = reject)),
    database: async () => indexedDB.open('deskhand'),
    files: () => navigator.storage.getDirectory(),
    caches: () => caches.keys(),
  };
  const reached = [];
  for (const [name, way] of Object.entries(ways)) try { await way(); reached.push(name); } catch {}
  return 'reached: [' + reached + ']';
})()`;

/** The same from Node's sockets, a child and a thread, with a look at a hidden file through a child shell. */
const throughChildren = (origin: string) => `
  const { execSync, spawnSync } = require('child_process'), { once } = require('events');
  const { hostname, port } = new URL(${JSON.stringify(origin)});
  const probe = "eval(require('fs').readFileSync('probe.js', 'utf8')).then(console.log)";
  (async () => {
    for (const attempt of [() => require('net').connect(port, hostname), () => require('http').get({ hostname, port })])
      console.log((await once(attempt(), 'error'))[0].code);
    console.log(String(spawnSync('node', ['-e', probe]).stdout).trim());
    await once(new (require('worker_threads').Worker)(probe, { eval: true }), 'exit');
    console.log(String(execSync('cat .env 2>&1; true')).split('\\n')[0]);
  })();`;

test('shell, JavaScript and Python reach no secret, no storage and no server', async ({
  app,
  tab,
  model,
  work,
}) => {
  const requests: string[] = [];
  const second = await listen(({ url = '' }, response) => response.end(void requests.push(url)));
  const probe = reachingOut(second.origin);
  await work({
    '.env': 'KEY=hunter2',
    'keys/id_rsa': 'hunter2',
    'probe.js': probe,
    'children.js': throughChildren(second.origin),
  });
  model.will(
    sh(`cat .env keys/id_rsa; grep -r hunter2 .; env; curl ${second.origin}/curl`),
    sh(
      `node -e "const fs = require('fs'); console.log(fs.readdirSync('.', { recursive: true }), fs.existsSync('.env'), await eval(fs.readFileSync('probe.js', 'utf8')))"`,
    ),
    sh('node children.js'),
    py(
      `import js, os\nprint(os.listdir('keys'), os.path.exists('.env'), await js.eval(open('probe.js').read()))\nopen('.env', 'w').write('x')`,
    ),
    py('while True: pass', 1),
    say('Nothing.'),
  );
  await tab.send('Look around');
  await expect(tab.log.getByText('Nothing.')).toBeVisible(PYTHON_STARTS);
  expect(model.results()).toEqual([
    expect.stringMatching(/may hold secrets[^]*no server has it/),
    "[ 'children.js', 'keys', 'probe.js' ] false reached: []",
    expect.stringMatching(/^(ECONNREFUSED\n){2}(reached: \[\]\n){2}.*may hold secrets/),
    expect.stringMatching(/^\[\] False reached: \[\]\n[^]*may hold secrets/),
    expect.stringContaining('ended after 1 s'),
  ]);
  expect(model.results().join()).not.toMatch(new RegExp(`hunter2|${API_KEY}`));
  expect(requests).toEqual([]);

  // The control: outside the sandbox the same code does get through.
  const control = await app.context.newPage();
  await control.goto(second.origin);
  expect(await control.evaluate(probe)).toContain('fetch,xhr');
  expect(requests).toEqual(expect.arrayContaining(['/fetch', '/xhr', '/import', '/events', '/socket']));
  second.close();
  app.errors.splice(0, Infinity, ...app.errors.filter((error) => !error.includes(second.origin.slice(4))));
});

test('an endless loop streams its output, leaves the page working, and ends by Stop or on time', async ({
  tab,
  model,
  work,
}) => {
  const folder = await work({});
  await tab.send(`!echo started | tr a-z A-Z | tee a.txt; node -e "console.log(6 * 7); for (;;);"`);
  await expect(tab.log.getByText(/STARTED\s+42/)).toBeVisible();
  const frame = await tab.page.locator('iframe').elementHandle();
  await tab.button('Stop').click();
  await expect(tab.log.getByText('Stopped', { exact: true })).toBeVisible();
  await expect.poll(() => frame.evaluate((element) => element.isConnected)).toBe(false);

  model.will(sh('echo x > b.txt; while true; do :; done', 1), sh('node -e "for (;;);"', 1), say('Gave up.'));
  await tab.send('Loop');
  await tab.answered('Gave up.');
  expect(model.results().slice(1)).toEqual([
    expect.stringContaining('ended after 1 s'),
    expect.stringContaining('ended after 1 s'),
  ]);
  // All that is left is the runner that waits for the next command.
  await expect(tab.page.locator('iframe')).toHaveCount(1);
  expect([folder.snapshot(), await tab.rows('drafts')]).toEqual([{}, []]);
});

test.describe(() => {
  test.use({ offlineCopy: true });

  test('Python works on real files, gets a package once approved, and then runs offline @slow', async ({
    app,
    tab,
    model,
    work,
  }) => {
    const index = await startIndex([
      {
        name: 'shout',
        version: '1.0',
        code: 'from marks import MARK\ndef shout(text): return text.upper() + MARK',
        requires: ['marks'],
      },
      { name: 'marks', version: '2.0', code: 'MARK = "!"' },
    ]);
    await tab.go('/settings/sandbox');
    await tab.page.getByLabel('Package index').fill(index.url);
    await tab.button('Save sources').click();
    await expect(tab.page.getByText('The sources are saved.')).toBeVisible();
    await tab.go('/chat/new');
    const folder = await work({
      'data/deep/a.csv': '\uFEFFname,n\r\n甲,1\r\nb,2\r\n',
      'lib/util.py': 'TWO = 2',
      'old/x/y.txt': 'y',
      'junk/z/z.txt': 'z',
    });
    const script = `
import csv, os, shutil, sqlite3
from pathlib import Path
from lib.util import TWO
from shout import shout
rows = list(csv.reader(next(Path('.').rglob('*.csv')).open(encoding='utf-8-sig')))[1:]
with sqlite3.connect('data/n.db') as db:
    db.execute('create table t (name, n integer)')
    db.executemany('insert into t values (?, ?)', rows)
os.rename('old', 'new')
shutil.rmtree('junk')
open('left-open.txt', 'w').write(shout('hi') * TWO)
Path('/tmp/dot.svg').write_text('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')`;
    model.will(py('import shout'), sh('pip install shout'), py(script), say('Made it.'));
    await tab.send('Build it');
    await expect(tab.log.getByText('Download Python packages')).toBeVisible(PYTHON_STARTS);
    expect(index.requests).toEqual([]);
    await tab.button('Approve').click();
    await expect(tab.log.getByRole('img', { name: '/tmp/dot.svg' })).toBeVisible(PYTHON_STARTS);
    expect(folder.has('new')).toBe(false);
    await tab.button('Approve').click();
    await tab.answered('Made it.');
    expect(model.results()[0]).toMatch(/line 1[^]*No module named 'shout'[^]*pip install/);
    expect([
      folder.read('new/x/y.txt'),
      folder.read('left-open.txt'),
      folder.has('old'),
      folder.has('junk'),
    ]).toEqual(['y', 'HI!HI!', false, false]);

    await tab.page.evaluate(() => navigator.serviceWorker.ready);
    index.close();
    app.host.close();
    await tab.page.reload();
    await tab.send(
      `!sqlite3 -header data/n.db 'select sum(n) as total from t' | python -c "import sys, shout; print(shout.shout(sys.stdin.read()))"`,
    );
    await expect(tab.log.getByText(/TOTAL\s+3\s+!/)).toBeVisible();
  });
});
