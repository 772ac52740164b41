import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { promisify } from 'node:util';
import { expect, onTestFinished, test, vi } from 'vitest';
import { commands } from '@/features/commands/engine/register';
import { startChanges } from '../../support/changes';

const server = (port: number, body: string) =>
  `const fs = require('fs');
  require('http').createServer(async (request, response) => { ${body} }).listen(${port}, () => console.log('up'));`;
const SLOW = { timeout: 90_000 };
const soon = (check: () => Promise<unknown>) => vi.waitFor(check, { timeout: 30_000 });

async function project(files: Record<string, string>, mode: 'review' | 'auto' = 'review') {
  const engine = await startChanges({ files, mode });
  onTestFinished(() => engine.user('stop_server', {}));
  return {
    ...engine,
    start: (input: object) => engine.tool('use_tool', { name: 'start_server', input }),
    rows: () => engine.db.servers.toCollection().sortBy('startedAt'),
  };
}

test.for(['review', 'auto'] as const)('a server follows the files in %s mode', SLOW, async (mode) => {
  const files = {
    'app.js': server(3000, "response.end(require('./word'))"),
    'word.js': "module.exports = 'one'",
  };
  const { start, sh, write, rows, folder, applyAll } = await project(files, mode);
  expect(await start({ command: 'node app.js' })).toBe(
    '`node app.js` answers at http://localhost:3000/\nIts log:\nup',
  );
  expect(await sh('sed -i s/one/two/ word.js; curl -s localhost:3000')).toMatch(
    /^one\n\[.*only once that has ended/s,
  );
  expect(await sh(`node -e "fetch('http://localhost:3000').then((r) => r.text()).then(console.log)"`)).toBe(
    'two',
  );
  expect(folder.read('word.js')).toContain(mode === 'review' ? 'one' : 'two');
  if (mode === 'review') await applyAll();
  expect([await sh('curl -s localhost:3000'), (await rows())[0].starts]).toEqual(['two', 2]);

  await write('app.js', 'oops(');
  await soon(async () =>
    expect((await rows())[0]).toMatchObject({ state: 'broken', ending: { why: 'exited' } }),
  );
  expect(await sh('curl localhost:3000')).toContain('Failed to connect');
  await write('app.js', files['app.js']);
  folder.write({ 'word.js': "module.exports = 'three'" });
  expect(await sh('curl -s localhost:3000')).toBe('three');
});

test('what a server writes outlasts a restart, and reaches only the scratch', SLOW, async () => {
  const files = {
    'app.js': server(
      80,
      "fs.appendFileSync('hits', '+'); fs.writeFileSync('/tmp/own', 'x'); response.end(fs.readFileSync('hits'))",
    ),
    hits: '0',
  };
  const { start, sh, user, folder, draft } = await project(files);
  await start({ command: 'node app.js' });
  expect(await sh('curl -s localhost')).toBe('0++');
  await sh('echo >> app.js');
  expect(await sh('curl -s localhost')).toBe('0++++');
  await user('stop_server', { port: 80 });
  expect(await sh('cat hits /tmp/own /tmp/server-80/project/hits')).toBe('0x0++++');
  expect([folder.tree(), (await draft()).map(({ path }) => path)]).toEqual([files, ['/project/app.js']]);
});

test('a back end starts before its front end, and a group that fails is stopped whole', SLOW, async () => {
  const { start, sh, rows } = await project({
    'back.js': server(4000, "response.end('back')"),
    'front.js': `fetch('http://localhost:4000').then(() => { ${server(3000, "response.end(await (await fetch('http://localhost:4000')).text())")} })`,
    'other.js': server(5000, 'response.end()'),
  });
  await start({ command: 'node front.js', first: ['node back.js'] });
  expect(await sh('curl -s localhost:3000')).toBe('back');
  const refusal = await start({ command: 'node ./back.js', first: ['node other.js'] });
  expect(refusal).toMatch(
    /EADDRINUSE.*Port 4000 is taken by the server `node back.js`.*stopped: `node other.js`/s,
  );
  expect((await rows()).map(({ state }) => state)).toEqual(['running', 'running', 'ended', 'ended']);
});

test(
  'a server that is silent, hangs, floods its log or is not used is ended, with the cause',
  SLOW,
  async () => {
    const { start, sh, rows, control } = await project({
      'silent.js': "console.log('thinking'); setInterval(() => {}, 1000)",
      'app.js': server(
        3000,
        "while (request.url === '/hang'); while (request.url === '/flood') console.log('x'.repeat(100_000)); response.end()",
      ),
    });
    const last = async () => (await rows()).at(-1);
    expect(await start({ command: 'node silent.js', timeout: 6 })).toMatch(
      /no port answered over HTTP within 6 s.*thinking/s,
    );
    await start({ command: 'node app.js', timeout: 6 });
    expect(await sh('curl localhost:3000/hang')).toContain('closed the connection');
    await soon(async () =>
      expect(await last()).toMatchObject({ state: 'ended', log: expect.stringContaining('it hung') }),
    );
    await start({ command: 'node app.js' });
    await sh('curl localhost:3000/flood');
    await soon(async () => expect((await last()).ending).toEqual({ why: 'flood' }));
    await start({ command: 'node app.js' });
    control.clockAhead = 16 * 60_000;
    await soon(async () => expect((await last()).ending).toEqual({ why: 'unwatched' }));
    await sh('echo >> app.js');
    expect(await sh('curl localhost:3000')).toContain('Failed to connect');
  },
);

test('a server whose tab has gone is marked so, and not started again', async () => {
  const { db, runtime, chatId, rows } = await project({});
  await db.servers.add({
    id: 'left',
    chatId,
    side: 'draft',
    command: 'x',
    state: 'running',
    ports: [1],
    startedAt: 0,
  });
  const watch = commands.hooks[0].watch(runtime, () => {});
  await soon(async () =>
    expect(await rows()).toMatchObject([{ state: 'ended', ending: { why: 'tabClosed' } }]),
  );
  watch.unsubscribe();
});

test('curl does as the native one', SLOW, async () => {
  const echo = `require('http').createServer(async (request, response) => {
    const { url, method, headers: { host, 'user-agent': agent, ...headers } } = request;
    const body = Buffer.concat(await request.toArray()).toString();
    response.sendDate = false;
    response.writeHead(Number(url.slice(1)) || 200, { Location: '/there', 'Content-Type': 'text/plain' });
    if (url !== '/never') response.end(JSON.stringify([method, url, Object.entries(headers).sort(), body]) + '\\n');
  }).listen(process.argv[2], '127.0.0.1', function () { console.log(this.address().port) })`;
  const { start, user, folder } = await project({ 'echo.js': echo, body: 'a=é\nb\n' });
  const native = spawn('node', ['echo.js', '0'], { cwd: folder.root });
  onTestFinished(() => void native.kill());
  const port = parseInt(String(await once(native.stdout, 'data')).replace(/\D\[\d+m/g, ''));
  await start({ command: `node echo.js ${port}` });
  const script = [
    "$U/a?b=c -H 'Accept: x' -H 'X-A:b' -b k=v -u me:é",
    '-i $U/404',
    '-I $U',
    '-f $U/500',
    '-d a=1 -d @body -X PUT $U --data-raw @x',
    '--data-binary @body $U',
    `--json '{"a":1}' $U`,
    '-Li -d x $U/302',
    '-L -d x $U/307',
    "-o /dev/null -w '%{http_code} %{content_type}\\n' $U/201 $U/204",
    '-m 0.5 $U/never',
  ]
    .map((line) => `U=127.0.0.1:${port}; curl -s ${line}; echo "[$?]"`)
    .join('\n');
  const { stdout } = await promisify(execFile)('bash', ['-c', script], {
    cwd: folder.root,
    env: { PATH: process.env.PATH },
  });
  expect((await user('run_command', { command: script })).output).toBe(stdout);
  expect((await user('run_command', { command: 'curl -s https://example.invalid' })).output).toContain(
    'no network',
  );
});
