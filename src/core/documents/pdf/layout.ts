import { escapeLineStarts } from '@/core/documents/inline';
import { gridTable } from '@/core/documents/table';
import type { Cell, Line } from './lines';

interface Column {
  left: number;
  right: number;
  /** By the index of the line. */
  texts: string[];
}

/** Each cell goes under the column that it overlaps most, so that an empty place stays one. The fullest rows go first. */
function columnsOf(lines: Line[]): Column[] {
  const columns: Column[] = [];
  for (const [row, { cells }] of [...lines.entries()].sort(
    ([, a], [, b]) => b.cells.length - a.cells.length,
  )) {
    for (const { text, left, right } of cells) {
      const overlap = (column: Column): number => Math.min(right, column.right) - Math.max(left, column.left);
      const free = columns.filter((column) => overlap(column) > 0 && !column.texts[row]);
      let column = free.sort((a, b) => overlap(b) - overlap(a))[0];
      if (!column) columns.push((column = { left, right, texts: [] }));
      else if (free.length === 1)
        Object.assign(column, { left: Math.min(left, column.left), right: Math.max(right, column.right) });
      column.texts[row] = text;
    }
  }
  return columns.sort((a, b) => a.left + a.right - b.left - b.right);
}

/** A heading that is set to the left need not touch figures that are set to the right. */
function joinHeadings(columns: Column[]): Column[] {
  return columns.filter(({ texts }, index) => {
    const next = columns[index + 1];
    if (texts.length > 1 || !next || next.texts[0]) return true;
    next.texts[0] = texts[0] ?? '';
    return false;
  });
}

function tableOf(lines: Line[]): string {
  const columns = joinHeadings(columnsOf(lines));
  return gridTable(lines.map((_, row) => columns.map(({ texts }) => texts[row])));
}

const isClose = (above: Line, below: Line, heights: number): boolean =>
  Math.abs(above.y - below.y) <= Math.min(above.size, below.size) * heights;

/** Where the table that starts at `start` ends. A line of one cell is inside it if it fits a column and rows follow. */
function tableEnd(lines: Line[], start: number): number {
  let [end, row] = [start, lines[start]?.cells ?? []];
  if (row.length < 2) return start;
  const crosses = ({ left, right }: Cell): boolean =>
    row.filter((cell) => cell.left < right && cell.right > left).length > 1;
  for (let at = start; at < lines.length && at - end < 3; at++) {
    const line = lines[at] as Line;
    if (at > start && !isClose(lines[at - 1] as Line, line, 3.5)) break;
    if (line.cells.length > 1) [end, row] = [at + 1, line.cells];
    else if (line.cells.some(crosses)) break;
  }
  return end;
}

/** Lines as the page has them, with an empty one at the gap of a paragraph. Lines with columns become a table. */
export function layOut(lines: Line[]): string {
  let text = '';
  for (let at = 0; at < lines.length;) {
    const end = tableEnd(lines, at);
    if (end - at > 1) {
      text += `\n\n${tableOf(lines.slice(at, end))}\n\n`;
      at = end;
      continue;
    }
    const [above, line] = [lines[at - 1], lines[at++] as Line];
    text += above && isClose(above, line, 1.7) ? '\n' : '\n\n';
    text += escapeLineStarts(line.cells.map((cell) => cell.text).join('  '));
  }
  return text.replace(/\n{3,}/g, '\n\n').trim();
}
