import type { Element, ParentNode } from 'domhandler';
import { format } from 'numfmt';
import { escapeText, groupsOf, marker } from '@/core/documents/inline';
import { gridTable } from '@/core/documents/table';
import { all, attribute, child, childrenOf, first, isOn, nameOf, textOf } from './xml';

/** As many as a sheet has rows. */
const MAX_POINTS = 2 ** 20;
const DAYS_TO_1904 = 1462;

export function formatCell(value: string, pattern: string, from1904: boolean): string {
  if (value.trim() === '' || Number.isNaN(Number(value))) return value;
  // A narrow column would round these, and lose the digits of an id.
  if (/^(general|@|)$/i.test(pattern)) return String(Number(Number(value).toPrecision(15)));
  const isDay = from1904 && /[dy]/i.test(pattern.replace(/"[^"]*"|\[[^\]]*\]|\\./g, ''));
  return format(pattern, Number(value) + (isDay ? DAYS_TO_1904 : 0), {
    throws: false,
    nbsp: false,
    invalid: value,
  });
}

function wordsOf(title: Element | undefined): string {
  const lines = all(child(title, 'tx'), 'p').map((line) => all(line, 't').map(textOf).join(''));
  return escapeText(lines.join(' ').trim() || textOf(first(title, 'v')));
}

/** The copy that a chart keeps of a range. Without one, the range is named. */
function pointsOf(source: Element | undefined, from1904: boolean): string[] {
  const isNumber = Boolean(first(source, 'numCache') ?? first(source, 'numLit'));
  const pattern = textOf(first(source, 'formatCode'));
  const levels = all(source, 'lvl');
  const lists = (levels.length > 0 ? levels : [source]).map((level) => {
    const list: string[] = [];
    for (const point of all(level, 'pt')) {
      const text = textOf(point).trim();
      const at = Math.min(Number(point.attribs.idx) || 0, MAX_POINTS);
      list[at] = escapeText(
        isNumber ? formatCell(text, point.attribs.formatCode ?? pattern, from1904) : text,
      );
    }
    return list;
  });
  const [inner = [], ...outer] = lists;
  if (inner.length === 0)
    return [escapeText(textOf(first(source, 'f') ?? child(source, 'v')))].filter(Boolean);
  // A group's name is stored only at its first category.
  const groups: string[] = [];
  return Array.from(inner, (label, at) => {
    outer.forEach((level, depth) => (groups[depth] = level[at] ?? groups[depth] ?? ''));
    return [...groups.toReversed(), label].join(' / ');
  });
}

interface Series {
  labels: string[];
  columns: [name: string, values: string[]][];
}

function seriesOf(series: Element, number: number, from1904: boolean): Series {
  const points = (name: string): string[] => pointsOf(child(series, name), from1904);
  const name = points('tx').join(' ') || `Series ${number}`;
  const columns: Series['columns'] = [[name, [...points('val'), ...points('yVal')]]];
  if (child(series, 'bubbleSize')) columns.push([`${name} (size)`, points('bubbleSize')]);
  const typed: string[] = [];
  for (const label of all(series, 'dLbl'))
    if (wordsOf(label))
      typed[Math.min(Number(attribute(child(label, 'idx'))) || 0, MAX_POINTS)] = wordsOf(label);
  if (typed.length > 0) columns.push([`${name} (label)`, typed]);
  return { labels: [...points('cat'), ...points('xVal')], columns };
}

/** The kinds that came with Office 2016, such as a waterfall, keep their figures apart from their series. */
function newerSeriesOf(root: ParentNode, series: Element): Series {
  const data = all(root, 'data').find(({ attribs }) => attribs.id === attribute(child(series, 'dataId')));
  return {
    labels: pointsOf(child(data, 'strDim'), false),
    columns: [[wordsOf(series) || 'Series', pointsOf(child(data, 'numDim'), false)]],
  };
}

/** A marker with the chart's kind and titles, and its figures as a table. */
export function chartOf(root: ParentNode): string {
  const chart = first(root, 'chart');
  const plot = childrenOf(child(chart, 'plotArea'));
  const kinds = [
    ...plot.flatMap((one) => /^(\w+?)(?:3D)?Chart$/.exec(nameOf(one))?.[1] ?? []),
    ...all(chart, 'series').map(({ attribs }) => attribs.layoutId),
  ];
  const axes = plot
    .filter((one) => /Ax$|^axis$/.test(nameOf(one)))
    .map((axis) => wordsOf(child(axis, 'title')));
  const series = [
    ...all(chart, 'ser').map((one, index) => seriesOf(one, index + 1, isOn(first(root, 'date1904')))),
    ...all(chart, 'series').map((one) => newerSeriesOf(root, one)),
  ];
  const tables = groupsOf(series, ({ labels }) => labels.join('\n')).map((group) => {
    const columns = group.flatMap((one) => one.columns);
    const length = Math.max(group[0].labels.length, ...columns.map(([, values]) => values.length));
    const rows = Array.from({ length }, (_, at) => [
      group[0].labels[at],
      ...columns.map(([, values]) => values[at]),
    ]);
    return gridTable([['', ...columns.map(([name]) => name)], ...rows.filter((row) => row.some(Boolean))]);
  });
  const about = [
    wordsOf(child(chart, 'title')),
    axes.some(Boolean) && `axes: ${axes.filter(Boolean).join(', ')}`,
  ];
  const what = `Chart, ${[...new Set(kinds)].join(' and ')}`.replace(/, $/, '');
  return [marker(what, about.filter(Boolean).join('; ')), ...tables].join('\n\n');
}
