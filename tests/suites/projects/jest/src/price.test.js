import { price } from '~/price';

jest.mock('~/rates', () => ({ rate: () => 2 }));

test('mocks a module, through an alias', () => expect(price([1, 2])).toBe('6 EUR'));
test('matches a stored snapshot', () => expect({ price: price([1]) }).toMatchSnapshot());
test('fakes the clock', () => {
  jest.useFakeTimers({ now: 0 });
  const ring = jest.fn(() => Date.now());
  setTimeout(ring, 60_000);
  jest.runAllTimers();
  jest.useRealTimers();
  expect(ring).toHaveReturnedWith(60_000);
});
test('sees nothing of another file', () => {
  expect([globalThis.leak, Math.leak, typeof document]).toEqual([undefined, undefined, 'undefined']);
  globalThis.leak = Math.leak = true;
});
test('fails on purpose: an outdated snapshot', () => expect(price([1])).toMatchInlineSnapshot(`"1 EUR"`));
test('fails on purpose: a name that does not exist', () => expect(nothing).toBeUndefined());
const thrownBy = (work) => {
  try {
    return work();
  } catch (error) {
    return error;
  }
};
const absent = () => require('node:fs').readFileSync('absent.txt');
test('tells its own errors from those of Node', () => {
  const errors = [() => JSON.parse('{'), () => null.x, absent, () => require('node:path').join(1)].map(
    thrownBy,
  );
  expect(errors.map((error) => error instanceof Error)).toEqual([true, true, false, false]);
  expect(absent).toThrow(/ENOENT/);
  const assert = require('node:assert');
  const refused = thrownBy(() => assert.ok(false));
  expect([refused instanceof assert.AssertionError, refused instanceof Error]).toEqual([true, false]);
});
test('fails on purpose: an error of Node is of another realm', () => expect(absent).toThrow(Error));
test('fails on purpose: so is one that a promise gives', () =>
  expect(require('node:fs').promises.readFile('absent.txt')).rejects.toBeInstanceOf(Error));
