import fc from 'fast-check';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import ReactMarkdown from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { expect, test } from 'vitest';
import { mayUseGfm } from '@/base/markdown/dialect';
import { splitBlocks, splitGrown, type Block } from '@/kit/markdown/blocks';

const html = (text: string, remarkPlugins = [remarkGfm]) =>
  renderToStaticMarkup(createElement(ReactMarkdown, { remarkPlugins }, text)).replace(/\s+/g, '');

function sourceOf(block: Block) {
  if (block.kind === 'prose') return block.text;
  if (block.kind === 'table') return [block.head, ...block.rows].join('\n');
  return `~~~~~~${block.language}\n${block.code}\n~~~~~~`;
}

const LINES = ['', '', '', 'text', '# Title', '- item', '1. one', '  more', '    deep', '> quote', '---'];
const FENCES = [
  '```',
  '```js',
  '````',
  '~~~',
  '- item\n  ```\n  code\n\n  ```',
  '| a | b |\n|---|--:|',
  '| 1 | 2 |',
];

test('the blocks of a text render as the whole text does', () => {
  const text = fc
    .array(fc.constantFrom(...LINES, ...FENCES), { maxLength: 14, size: 'max' })
    .map((lines) => lines.join('\n'));
  const property = fc.property(text, (source) => {
    expect(
      splitBlocks(source)
        .map(sourceOf)
        .map((part) => html(part))
        .join(''),
    ).toBe(html(source));
  });
  fc.assert(property, { seed: 3, numRuns: 600 });
});

test('finished paragraphs, fences and tables are blocks of their own', () => {
  expect(splitBlocks('One\n\n| a |\n|---|\n| 1 |\n\n```ts\nlet a;\n\nlet')).toMatchObject([
    { kind: 'prose', text: 'One' },
    { kind: 'table', head: '| a |\n|---|', rows: ['| 1 |'] },
    { kind: 'fence', language: 'ts', code: 'let a;\n\nlet', closed: false },
  ]);
});

test('a text that grows by any steps has the blocks of the same text split at once', () => {
  const lines = fc.array(fc.constantFrom(...LINES, ...FENCES, '```a`b', '-x', '$$'), {
    maxLength: 14,
    size: 'max',
  });
  const property = fc.property(
    lines,
    fc.constantFrom('\n', '\r\n'),
    fc.integer({ min: 1, max: 9 }),
    (parts, end, step) => {
      const text = parts.join(end);
      let split = splitGrown('');
      for (let length = 1; length <= text.length; length += step) {
        split = splitGrown(text.slice(0, length), split);
        expect(split.blocks).toEqual(splitBlocks(split.text));
      }
    },
  );
  fc.assert(property, { seed: 4, numRuns: 500 });
});

test('a text that shows no sign of GFM renders the same without it', () => {
  const parts = [
    'a',
    '\n',
    ' ',
    '-',
    ':',
    '|',
    '~a~',
    '- [x] ',
    'a@b.co',
    'a&#64;b.co',
    'WWW.a.co',
    'www\\.a.co',
    'http://a.co',
    '*',
  ];
  const texts = fc.sample(fc.array(fc.constantFrom(...parts), { maxLength: 5 }), { seed: 5, numRuns: 800 });
  const plain = [...texts.map((text) => text.join('')), 'a\n:-', 'a\n-:'].filter((text) => !mayUseGfm(text));
  expect(plain.length).toBeGreaterThan(100);
  for (const text of plain) expect(html(text, []), text).toBe(html(text));
});
