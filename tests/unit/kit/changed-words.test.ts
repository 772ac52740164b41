import { expect, test } from 'vitest';
import { changedWords, piecesOf } from '@/kit/diff/changed-words';

test('the words that changed are marked on both sides, across the colours of the line', () => {
  const { removed, added } = changedWords('const total = sum(a);', 'const amount = sum(a, b);');
  expect(removed).toEqual([[6, 11]]);
  expect(
    piecesOf(
      [
        ['const amount', 'red'],
        [' = sum(a, b);', 'blue'],
      ],
      added,
    ),
  ).toEqual([
    { text: 'const ', color: 'red', changed: false },
    { text: 'amount', color: 'red', changed: true },
    { text: ' = sum(a', color: 'blue', changed: false },
    { text: ', b', color: 'blue', changed: true },
    { text: ');', color: 'blue', changed: false },
  ]);
});

test('lines that have little in common get no marks', () => {
  expect(changedWords('return total;', 'throw new Error(reason)')).toEqual({ removed: [], added: [] });
});
