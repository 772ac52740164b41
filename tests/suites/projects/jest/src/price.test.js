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
