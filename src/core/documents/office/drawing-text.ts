import type { Element } from 'domhandler';
import { escapeLineStarts, markdownRun, runsToMarkdown, type Run } from '@/core/documents/inline';
import { formatNumber, joinBlocks, type Block } from '@/core/documents/lists';
import { equationOf } from './equation';
import type { Part } from './parts';
import { asDrawn } from './symbols';
import { all, attribute, child, childrenOf, isTrue, nameOf, textOf } from './xml';

const NUMBER_FORMATS: [RegExp, string][] = [
  [/^alphaLc/, 'lowerLetter'],
  [/^alphaUc/, 'upperLetter'],
  [/^romanLc/, 'lowerRoman'],
  [/^romanUc/, 'upperRoman'],
  [/^circleNum/, 'decimalEnclosedCircle'],
  [/^ea1/, 'chineseCounting'],
];

function labelOf(number: number, scheme: string): string {
  const text = formatNumber(number, NUMBER_FORMATS.find(([start]) => start.test(scheme))?.[1]);
  if (scheme.endsWith('ParenBoth')) return `(${text})`;
  return text + (scheme.endsWith('ParenR') ? ')' : scheme.endsWith('Period') ? '.' : '');
}

function runsOf(node: Element, part: Part): Run[] {
  if (nameOf(node) === 'br') return [{ text: '\n' }];
  if (nameOf(node) === 'm') return [markdownRun(all(node, 'oMath').map(equationOf).join(' '))];
  const look = child(node, 'rPr');
  const { b, i, strike = 'noStrike', baseline = '0' } = look?.attribs ?? {};
  const font = (name: string): string | undefined => attribute(child(look, name), 'typeface');
  const text = textOf(child(node, 't')).replace(/[\uF020-\uF0FF]/g, (sign) => asDrawn(sign, font('sym')));
  const raise = parseFloat(baseline);
  return [
    {
      text: asDrawn(text, font('latin')),
      bold: isTrue(b),
      italic: isTrue(i),
      struck: strike !== 'noStrike',
      script: raise > 0 ? 'super' : raise < 0 ? 'sub' : undefined,
      link: part.urlAt(child(look, 'hlinkClick')),
    },
  ];
}

/** The text of a shape or a cell. `inherited` are the list styles of its placeholder, the nearest first. */
export function drawingText(
  body: Element | undefined,
  part: Part,
  inherited: (Element | undefined)[] = [],
): string {
  const counts: ({ key: string; count: number } | undefined)[] = [];
  const blocks = childrenOf(body, 'p').map((paragraph): Block => {
    const text = escapeLineStarts(
      runsToMarkdown(childrenOf(paragraph).flatMap((node) => runsOf(node, part))),
    );
    if (!text.trim()) return { text };
    const own = child(paragraph, 'pPr');
    const level = Math.min(Math.max(Number(own?.attribs.lvl) || 0, 0), 8);
    const styles = [child(body, 'lstStyle'), ...inherited].map((list) => child(list, `lvl${level + 1}pPr`));
    const bullet = [own, ...styles]
      .flatMap((style) => childrenOf(style))
      .find((one) => /^bu(None|Char|Blip|AutoNum)$/.test(nameOf(one)));
    const { type, startAt = '1' } = bullet?.attribs ?? {};
    const [key, last] = [`${type} ${startAt}`, counts[level]];
    counts.length = level;
    if (!bullet || nameOf(bullet) === 'buNone') return { text };
    if (!type) return { text, item: { level, label: '' } };
    const count = last?.key === key ? last.count + 1 : Number(startAt);
    counts[level] = { key, count };
    return { text, item: { level, label: labelOf(count, type) } };
  });
  return joinBlocks(blocks);
}
