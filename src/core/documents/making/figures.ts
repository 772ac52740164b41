import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import type { Chart, ChartLook } from './inputs';

/** In a form that every Office program shows. Its size is that at which it is meant to be seen, in CSS pixels. */
export interface Picture {
  bytes: Bytes;
  type: 'png' | 'jpg' | 'gif';
  width: number;
  height: number;
}

export type PictureSource =
  { mermaid: string } | { bytes: Bytes; mediaType: string; width: number; height: number };

/** Only a window can draw SVG, so the tab lends this to its worker. */
export type DrawPicture = (source: PictureSource) => Promise<Picture>;

/** Where a document gets its pictures. Each fails with the reason why it cannot be placed. */
export interface Pictures {
  ofFile: (path: string) => Promise<Picture>;
  ofMermaid: (source: string) => Promise<Picture>;
}

export function cannotPlace(what: string, why: string): DeskhandError {
  const cause = `${what} cannot be placed: ${why}`;
  return new DeskhandError('bad_input', `Nothing was written. ${cause}`, { cause });
}

export const SERIES_COLOURS = [
  '5E6AD2',
  '3AA6A0',
  'DBA54A',
  'C972A6',
  'C9504F',
  '6B7280',
  '2B9BB8',
  '8A9A3B',
];

export const colourAt = (index: number): string => SERIES_COLOURS[index % SERIES_COLOURS.length] ?? '';

export interface Series {
  name: string;
  values: (number | null)[];
}

/** Why these values would make a chart that misleads, if they would. */
export function faultOf(
  { type, stacked }: ChartLook,
  categories: unknown[],
  series: { values: unknown[] }[],
): string | undefined {
  const values = series.flatMap((one) => one.values);
  const text = [...values, ...(type === 'scatter' ? categories : [])].find(
    (value) => typeof value === 'string',
  );
  if (text !== undefined) return `${JSON.stringify(text)} is not a number.`;
  if (values.every((value) => value === null)) return 'it has no numbers.';
  if (stacked && !['column', 'bar', 'area'].includes(type))
    return 'only columns, bars and areas can be stacked.';
  if (type === 'scatter' && categories.includes(null)) return 'a point has no x value.';
  if (type !== 'pie') return undefined;
  if (series.length > 1) return 'a pie shows one column of numbers.';
  return values.some((value) => Number(value) < 0) ? 'a pie cannot show a negative number.' : undefined;
}

export function seriesOf(chart: Chart): { categories: (string | number)[]; series: Series[] } {
  const [header = [], ...rows] = chart.rows;
  const categories = rows.map(([category = null]) => category);
  const series = header
    .slice(1)
    .map((name, index) => ({ name: String(name ?? ''), values: rows.map((row) => row[index + 1] ?? null) }));
  const fault = rows.some((row) => row.length > header.length)
    ? 'a row is longer than the header.'
    : faultOf(chart, categories, series);
  if (fault) throw cannotPlace(`The chart ${chart.title ?? ''}`.trim(), fault);
  return { categories: categories.map((category) => category ?? ''), series: series as Series[] };
}

/** A lone series has no legend, so something else must name it. */
export function titleOf(chart: ChartLook, series: Series[]): string | undefined {
  return chart.title ?? (series.length === 1 && !chart.y_title ? series[0]?.name : undefined);
}

/** Office starts an axis above zero when the values are close, and a bar's length then misleads. */
export function needsZero({ type }: ChartLook, series: { values: unknown[] }[]): boolean {
  const values = series.flatMap((one) => one.values);
  return (
    ['column', 'bar', 'area'].includes(type) && values.every((value) => value === null || Number(value) >= 0)
  );
}

/** The largest size of the same shape that fits, and is no larger than `most` times its own. */
export function fitted(
  size: { width: number; height: number },
  width: number,
  height: number,
  most = 1,
): { width: number; height: number } {
  const scale = Math.min(most, width / size.width, height / size.height);
  return { width: size.width * scale, height: size.height * scale };
}

/** In Latin letters, of which a Chinese character takes two. */
export function widthOf(text: string): number {
  return text.replace(/[\u2E80-\uFFEF]/g, '..').length;
}

/** Shares of a table's width. They grow slower than the longest text, so that a narrow column is not squeezed. */
export function columnShares(rows: string[][]): number[] {
  const weights = (rows[0] ?? []).map(
    (_, column) =>
      rows.reduce((most, row) => Math.max(most, Math.min(widthOf(row[column] ?? ''), 60)), 4) ** 0.7,
  );
  const sum = weights.reduce((total, weight) => total + weight, 0);
  return weights.map((weight) => weight / sum);
}

export function isFigureColumn(rows: string[][], column: number): boolean {
  const cells = rows.slice(1).flatMap((row) => row[column]?.trim() || []);
  return (
    cells.length > 0 && cells.every((cell) => /^[-−+(]?\p{Sc}?[-−]?\d[\d.,\s]*[%\p{Sc}]?\)?$/u.test(cell))
  );
}
