import ignore from 'ignore';
import { expect, test } from 'vitest';
import { matcher } from '@/core/workspace/guards';
import { seeded } from '../../../bench/support/corpus';

test('the quick look at a path never overrules the patterns', () => {
  const random = seeded(7);
  const some = (parts: string[], most: number) =>
    Array.from({ length: 1 + random(most) }, () => parts[random(parts.length)]).join('');
  const globs = [
    'a',
    'bc',
    '.',
    '*',
    '**/',
    '?',
    '/',
    '[ab]',
    '[!a]',
    '\\!',
    '\\ ',
    ' ',
    '!',
    '#',
    '+',
    '\n',
    '\r\n',
  ];
  let matches = 0;
  for (let round = 0; round < 1500; round++) {
    const patterns = some(globs, 6);
    const [ours, theirs] = [matcher(patterns), ignore({ allowRelativePaths: true }).add(patterns)];
    for (let look = 0; look < 10; look++) {
      const path = `${some(['a', 'bc', 'b', '.a', 'a/', '!', ' ', '#', '+'], 4)}${'ac'[random(2)]}`;
      const expected = theirs.ignores(path) || theirs.ignores(`${path}/`);
      expect(ours(`/${path}`), JSON.stringify([patterns, path])).toBe(expected);
      matches += Number(expected);
    }
  }
  expect(matches).toBeGreaterThan(300);
});
