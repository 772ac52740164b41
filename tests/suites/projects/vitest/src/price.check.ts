// @vitest-environment happy-dom
import { expect, test, vi } from 'vitest';
import { price } from '~/price';

vi.mock('~/rates', () => ({ rate: () => 2 }));

test('mocks a module, through an alias', () => expect(price([1, 2])).toBe('6 EUR'));
test('has a document', () => expect(document.createElement('p').tagName).toBe('P'));
test('matches a stored snapshot', () => expect({ price: price([1]) }).toMatchSnapshot());
test('fakes the clock', async () => {
  vi.useFakeTimers({ now: 0 });
  const later = new Promise((resolve) => setTimeout(() => resolve(Date.now()), 60_000));
  await vi.runAllTimersAsync();
  vi.useRealTimers();
  expect(await later).toBe(60_000);
});
test('fails on purpose: an outdated snapshot', () => expect(price([1])).toMatchInlineSnapshot(`"1 EUR"`));
test.skip('is skipped', () => expect(1).toBe(2));
