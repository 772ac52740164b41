import { total } from '@suites/shared';
import { expect } from 'chai';
import sinon from 'sinon';

const prices = await Promise.resolve([1, 2]);

describe('an ES module', () => {
  it('imports CommonJS by name', () => expect(total(prices)).to.equal(3));
  it('fakes the clock', () => {
    const [clock, ring] = [sinon.useFakeTimers(), sinon.spy()];
    setTimeout(ring, 60_000);
    clock.tick(60_000);
    clock.restore();
    expect(ring.callCount).to.equal(1);
  });
  it('fails on purpose: an error in a timer', (_done) => void setTimeout(() => expect(1).to.equal(2)));
  it('fails on purpose: it never ends', (_done) => {}).timeout(50);
});
