import assert from 'node:assert/strict';
import { execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'node:test';
import { Worker } from 'node:worker_threads';

test('a child serves HTTP, and ends by a signal', async () => {
  const source = `const server = require('http').createServer((request, response) => request.pipe(response)).listen(0, '127.0.0.1', () => console.log(server.address().port))`;
  const child = spawn(process.execPath, ['-e', source]);
  const [port] = await once(child.stdout, 'data');
  const response = await fetch(`http://127.0.0.1:${Number(port)}/`, { method: 'POST', body: '梨' });
  assert.equal(await response.text(), '梨');
  child.kill();
  assert.deepEqual(await once(child, 'exit'), [null, 'SIGTERM']);
});

test('a shell and Node start each other', () => {
  const env = { ...process.env, FRUIT: 'pear' };
  assert.equal(execSync('node -p process.env.FRUIT | tr a-z A-Z', { env, encoding: 'utf8' }), 'PEAR\n');
});

test('a thread shares memory', async () => {
  const shared = new Int32Array(new SharedArrayBuffer(4));
  await once(
    new Worker(`require('worker_threads').workerData[0] = 7`, { eval: true, workerData: shared }),
    'exit',
  );
  assert.equal(shared[0], 7);
});

test('requests and responses keep the headers that a browser drops', async () => {
  const request = new Request('http://a/', { method: 'POST', body: 'x', headers: { Cookie: 'a=1' } });
  request.headers.set('Origin', 'http://b');
  assert.deepEqual(Object.fromEntries(new Request(request.clone()).headers), {
    'content-type': 'text/plain;charset=UTF-8',
    cookie: 'a=1',
    origin: 'http://b',
  });
  class Answer extends Response {}
  const headers = [
    ['Set-Cookie', 'a=1'],
    ['Set-Cookie', 'b=2'],
  ];
  const answer = new Answer('x', { headers });
  for (const response of [answer, new Response(answer.clone().body, answer), Response.json(1, { headers })])
    assert.deepEqual(
      [response instanceof Response, ...response.headers.getSetCookie()],
      [true, 'a=1', 'b=2'],
    );
  assert.equal(await answer.text(), 'x');
});
