import { structuredPatch } from 'diff';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Lines } from '@/base/lines';
import { isLossless, isValidText, decodeText, linesOf } from '@/base/text';
import { hunksOf } from '@/core/workspace/draft/hunks';

const text = fc
  .array(fc.constantFrom('a\n', 'a\n', 'a\n', 'b\n', 'a\r\n', '\n', '\r', 'c'), {
    maxLength: 30,
    size: 'max',
  })
  .map((parts) => parts.join(''));

test('hunks are those of the diff library', () => {
  fc.assert(
    fc.property(text, text, fc.nat(3), (before, after, context) => {
      const { hunks } = structuredPatch('', '', before, after, '', '', { context });
      expect(hunksOf(before, after, context)).toEqual(hunks);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test('a file with too many changes is replaced whole', () => {
  const [hunk, ...others] = hunksOf('a\n'.repeat(1000), `${'b\n'.repeat(1000)}c`);
  expect(others).toEqual([]);
  expect(hunk).toMatchObject({ oldStart: 1, oldLines: 1000, newStart: 1, newLines: 1001 });
  expect(hunk.lines.slice(-3)).toEqual(['+b', '+c', '\\ No newline at end of file']);
});

test('any stretch of Lines is that stretch of the split text', () => {
  fc.assert(
    fc.property(text, fc.nat(30), fc.nat(30), (whole, from, count) => {
      const lines = new Lines(whole);
      expect(lines.count).toBe(linesOf(whole).length);
      expect(linesOf(lines.slice(from, from + count))).toEqual(linesOf(whole).slice(from, from + count));
    }),
    { seed: 1 },
  );
});

test('a large text is valid and lossless unless a character of it is cut', async () => {
  const bytes = new TextEncoder().encode('文\uFFFD'.repeat(30_000));
  const judge = async (some) => [isValidText(some, 'utf-8'), await isLossless(decodeText(some), some)];
  expect(await judge(bytes)).toEqual([true, true]);
  expect(await judge(bytes.slice(0, -1))).toEqual([false, false]);
});
