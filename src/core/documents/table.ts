import { escapeLineStarts } from './inline';

/** A Markdown table has no merged cells, so these stand in the places that a merged cell covers. */
export const MERGED_LEFT = '←';
export const MERGED_UP = '↑';

/** Its cells are Markdown. */
type Row = (string | undefined)[];

function line(cells: Row): string {
  const oneLine = (cell = ''): string =>
    cell
      .replace(/^(\| --- )+\|$/gm, '')
      .trim()
      .replaceAll('|', '\\|')
      .replace(/\s*[\r\n]\s*/g, '<br>');
  return `| ${cells.map(oneLine).join(' | ')} |`;
}

/** Every row and column as it is given. The first row is the header. */
export function gridTable(rows: Row[]): string {
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  if (width === 0) return '';
  const lines = rows.map((row) => line(Array.from({ length: width }, (_, column) => row[column])));
  lines.splice(1, 0, line(Array.from({ length: width }, () => '---')));
  return lines.join('\n');
}

const isFilled = (cell: string | undefined): boolean =>
  Boolean(cell?.trim()) && cell !== MERGED_LEFT && cell !== MERGED_UP;

/** Rows of a sheet. Empty rows and columns are left out. Lone cells above the first wider row are titles. */
export function sheetTable(all: Row[]): string {
  const rows = all.filter((row) => row.some(isFilled));
  let start = Math.max(
    0,
    rows.findIndex((row) => row.filter(isFilled).length > 1),
  );
  // A lone cell over a later column is that column's heading, as in a table whose corner is empty.
  const [above, first] = [rows[start - 1] ?? [], rows[start] ?? []];
  const at = above.findIndex(isFilled);
  if (at > first.findIndex(isFilled) && isFilled(first[at]) && !above.includes(MERGED_LEFT)) start--;
  const titles = rows.splice(0, start).map((row) => escapeLineStarts(row.filter(isFilled).join('').trim()));
  const used = new Set<number>();
  for (const row of rows) row.forEach((cell, column) => isFilled(cell) && used.add(column));
  const columns = [...used].sort((a, b) => a - b);
  return [...titles, gridTable(rows.map((row) => columns.map((column) => row[column])))].join('\n\n');
}
