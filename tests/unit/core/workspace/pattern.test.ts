import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linesOf } from '@/base/text';
import { matchLines, studyPattern } from '@/core/workspace/search/pattern';
import { mayHold, trigramsOf } from '@/core/workspace/search/trigrams';

const WORDS = ['abc', 'ABC', 'ab', 'c', 'kss', 'Kſs', 'été', 'ÉTÉ', '中文字', '😀a', ' ', '.', '1'];
const PARTS = String.raw`\b ^ $ . \. \s \S \w \d \n [^a] [a-c] [\s\d] (?!\s) (?=c) (?<!\s) \p{L} \1`.split(
  ' ',
);

const { pattern } = fc.letrec((tie) => ({
  atom: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(...WORDS, ...PARTS),
    fc.constantFrom(...WORDS),
    tie('pattern').map((inner) => `(${String(inner)})`),
  ),
  sequence: fc
    .array(fc.tuple(tie('atom'), fc.constantFrom('', '', '', '?', '*', '+', '{2}')), { maxLength: 3 })
    .map((parts) => parts.flat().join('')),
  pattern: fc.array(tie('sequence'), { minLength: 1, maxLength: 2 }).map((options) => options.join('|')),
}));

function compiled(source: string, flags: string) {
  try {
    return new RegExp(source, flags);
  } catch {
    return null;
  }
}

test('the shortcuts of search find exactly the lines that trying each one finds', () => {
  const text = fc
    .array(fc.constantFrom(...WORDS, '\n', '\n', '\n'), { maxLength: 8 })
    .map((all) => all.join(''));
  fc.assert(
    fc.property(pattern, fc.constantFrom('', 'i', 'u', 'iu'), fc.array(text), (source, flags, texts) => {
      const expression = compiled(source, flags);
      fc.pre(expression !== null);
      const studied = studyPattern(expression);
      for (const one of texts) {
        const found: string[] = [];
        if (mayHold(studied.required)(trigramsOf(one)))
          matchLines(one, studied, (_at, line) => found.push(line));
        expect(found).toEqual(linesOf(one).filter((line) => expression.test(line)));
      }
    }),
    { seed: 9, numRuns: 3000 },
  );
});

test('a file that lacks the words of a pattern is passed over', () => {
  const { required } = studyPattern(/\w+(Error|Fault)\b/);
  expect(required).toEqual([['Error', 'Fault']]);
  const filler = 'let a = 1;\n'.repeat(100);
  expect([filler, `${filler}TypeError`].map(trigramsOf).map(mayHold(required))).toEqual([false, true]);
});
