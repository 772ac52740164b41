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
