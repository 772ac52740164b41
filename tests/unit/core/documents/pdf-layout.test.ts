import { expect, test } from 'vitest';
import { layOut } from '@/core/documents/pdf/layout';
import { linesOf } from '@/core/documents/pdf/lines';

const at = (x: number, y: number, str: string, size = 10) => ({
  str,
  width: (str.length * size) / 2,
  transform: [size, 0, 0, size, x, y],
});

test.each([
  [
    'a footnote sign after a figure',
    [at(0, 0, '4,500'), at(25, 4, '1', 6), at(28, 0, ' more')],
    '4,500¹ more',
  ],
  ['a lowered figure', [at(0, 0, 'H'), at(5, -2, '2', 6), at(8, 0, 'O')], 'H₂O'],
  ['a line that looks like a heading', [at(0, 0, '# of seats')], '\\# of seats'],
  [
    'figures that are stacked in a cell',
    [at(0, 0, 'a'), at(10, 5, '12'), at(10, -5, '34')],
    /12\n+34|¹²\n+34/,
  ],
  ['a heading that is drawn last', [at(0, 0, 'Text'), at(0, 50, 'Heading')], 'Heading\n\nText'],
  [
    'two columns of text',
    [
      at(0, 12, 'one'),
      at(0, 0, 'two'),
      at(0, -12, 'x'),
      at(0, -24, 'x'),
      at(0, -36, 'x'),
      at(0, -48, 'x'),
      at(0, -60, 'x'),
      at(200, 12, 'three'),
    ],
    /^one\ntwo[x\n]+three$/,
  ],
  [
    'figures set to the right, with a gap among them',
    [
      at(0, 24, 'Item'),
      at(100, 24, 'In'),
      at(200, 24, 'Out'),
      at(0, 12, 'Pear'),
      at(250, 12, '3'),
      at(0, 0, 'Fig'),
      at(145, 0, '12'),
    ],
    '| Item | In | Out |\n| --- | --- | --- |\n| Pear |  | 3 |\n| Fig | 12 |  |',
  ],
])('a PDF page keeps %s', (_, pieces, expected) => {
  const text = layOut(linesOf(pieces, []));
  if (typeof expected === 'string') expect(text).toBe(expected);
  else expect(text).toMatch(expected);
});
