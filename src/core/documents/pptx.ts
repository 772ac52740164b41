import type { Element, ParentNode } from 'domhandler';
import { textContent } from 'domutils';
import type { Unzipped } from 'fflate';
import type { DocumentFile } from './formats';
import {
  all,
  childrenOf,
  localName,
  mainPart,
  readPart,
  relatedPath,
  relationsOf,
  unpack,
  type Relation,
} from './office';
import { escapeText, markdownTable } from './table';

const TITLES = ['title', 'ctrTitle'];
const FURNITURE = ['sldNum', 'dt', 'ftr', 'hdr', 'sldImg'];

function lineOf(paragraph: Element): string {
  return childrenOf(paragraph)
    .map((run) => (localName(run.name) === 'br' ? ' ' : all(run, 't').map(textContent).join('')))
    .join('')
    .trim();
}

function flatText(parent: ParentNode): string {
  return all(parent, 'p').map(lineOf).filter(Boolean).join(' ');
}

/** A placeholder with no type is the slide's body. */
function roleOf(shape: Element): string {
  const placeholder = all(shape, 'ph')[0];
  return placeholder ? (placeholder.attribs.type ?? 'body') : 'text';
}

function paragraphsOf(shape: Element): string {
  const lines = all(shape, 'p')
    .filter(lineOf)
    .map((paragraph) => {
      const has = (name: string): boolean => all(paragraph, name).length > 0;
      const bullet = has('buChar') || has('buAutoNum') || (roleOf(shape) === 'body' && !has('buNone'));
      const level = Math.min(Number(all(paragraph, 'pPr')[0]?.attribs.lvl) || 0, 8);
      const text = escapeText(lineOf(paragraph));
      return bullet ? `${'  '.repeat(level)}- ${text}` : `\n${text}\n`;
    });
  return lines
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}

/** A chart keeps a copy of its figures. */
function chartOf(chart: ParentNode): string {
  const series = all(chart, 'ser');
  const values = (parent: Element | undefined, name: string): string[] => {
    const list: string[] = [];
    for (const point of all(all(parent, name)[0], 'pt'))
      list[Math.min(Number(point.attribs.idx), 10_000)] = textContent(point).trim();
    return list;
  };
  const columns = series.map((one) => values(one, 'val'));
  const rows = values(series[0], 'cat').map((label, index) => [
    label,
    ...columns.map((column) => column[index]),
  ]);
  return markdownTable([['Chart', ...series.map((one) => values(one, 'tx')[0])], ...rows.filter(Boolean)]);
}

function blocksOf(parent: Element | undefined, parts: Unzipped, relations: Relation[]): string[] {
  return childrenOf(parent).flatMap((shape) => {
    switch (localName(shape.name)) {
      case 'grpSp':
        return blocksOf(shape, parts, relations);
      case 'AlternateContent':
        return blocksOf(childrenOf(shape)[0], parts, relations);
      case 'sp':
        return [...TITLES, ...FURNITURE].includes(roleOf(shape)) ? [] : [paragraphsOf(shape)];
      case 'graphicFrame':
        return [
          markdownTable(all(shape, 'tr').map((row) => all(row, 'tc').map(flatText))),
          ...all(shape, 'chart').map((chart) => chartOf(readPart(parts, relatedPath(relations, chart)))),
        ];
      case 'pic':
        return [`(Image: ${escapeText(all(shape, 'cNvPr')[0]?.attribs.descr ?? '')})`.replace(': )', ')')];
      default:
        return [];
    }
  });
}

function slideOf(parts: Unzipped, path: string, number: number): string {
  const slide = readPart(parts, path);
  const relations = relationsOf(parts, path);
  const title = all(slide, 'sp')
    .filter((shape) => TITLES.includes(roleOf(shape)))
    .map(flatText)
    .join(' ');
  const notesPath = relations.find(({ type }) => type === 'notesSlide')?.path;
  const notes =
    notesPath &&
    all(readPart(parts, notesPath), 'sp')
      .filter((shape) => roleOf(shape) === 'body')
      .map(flatText)
      .join(' ')
      .trim();
  return [
    `## Slide ${number}${title && `: ${escapeText(title)}`}`,
    ...blocksOf(all(slide, 'spTree')[0], parts, relations),
    notes && `Notes: ${escapeText(notes)}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function pptxToMarkdown(file: DocumentFile): string {
  const parts = unpack(file);
  const main = mainPart(parts);
  const relations = relationsOf(parts, main);
  // Sections list the slides again, further down.
  const slides = childrenOf(all(readPart(parts, main), 'sldIdLst')[0]);
  if (slides.length === 0) throw new Error('it has no slide');
  return slides.map((slide, index) => slideOf(parts, relatedPath(relations, slide), index + 1)).join('\n\n');
}
