import assert from 'node:assert/strict';
import { after, before, beforeEach, describe, it, mock, test } from 'node:test';

describe('hooks', () => {
  const order = [];
  before(() => order.push('before'));
  beforeEach(() => order.push('each'));
  after(() => order.push('after'));
  it('run first', () => assert.deepEqual(order, ['before', 'each']));
  describe('inner', () => it('inherits them', () => assert.equal(order.at(-1), 'each')));
  it.skip('is skipped', () => assert.fail());
  it.todo('is to do');
});

test('subtests', async (t) => {
  await t.test('pass', () => assert.ok(true));
  await t.test('fail on purpose', () => assert.equal(1, 2));
});
test('a callback ends a test', (_, done) => void setTimeout(done, 1));
test('mocks are counted and restored', (t) => {
  const spy = t.mock.method(Math, 'abs', () => 7);
  assert.deepEqual([Math.abs(-1), spy.mock.calls[0].arguments, mock.fn().mock.callCount()], [7, [-1], 0]);
  t.mock.restoreAll();
  assert.equal(Math.abs(-1), 1);
});
test('timers are mocked', (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const ring = t.mock.fn();
  setTimeout(ring, 60_000);
  t.mock.timers.tick(60_000);
  assert.equal(ring.mock.callCount(), 1);
});
test('fails on purpose: an error in a timer', (_t, _done) => void setTimeout(() => assert.fail()));
test('fails on purpose: too slow', { timeout: 10 }, () => new Promise((resolve) => setTimeout(resolve, 200)));
test('fails on purpose: different URLs', () => assert.deepEqual(new URL('http://a/'), new URL('http://b/')));
test('fails on purpose: different sets', () => assert.deepEqual(new Set([1]), new Set([2])));
test('fails on purpose: nothing is thrown', () => assert.rejects(Promise.resolve()));

describe('a suite that waits', async () => {
  let prepared = false;
  beforeEach(() => (prepared = true));
  await Promise.resolve();
  it('keeps its hooks', () => assert.ok(prepared));
});
await new Promise((resolve) => setTimeout(resolve, 20));
await test('declared after an await', () => assert.ok(true));
