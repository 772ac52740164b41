import { runsToMarkdown, type Run } from '@/core/documents/inline';
import { asDrawn } from '@/core/documents/office/symbols';

/** Text as a PDF places it. */
export interface Piece {
  str: string;
  width: number;
  transform: number[];
}

/** Measured along the direction of writing, so that a turned page reads as an upright one. */
interface Placed extends Run {
  left: number;
  right: number;
  y: number;
  size: number;
  /** Whether the file has a space before it. */
  spaced?: boolean;
}

/** Words with no wide gap between them. */
export interface Cell {
  text: string;
  left: number;
  right: number;
}

export interface Line {
  y: number;
  size: number;
  cells: Cell[];
}

/** Something else on the page, such as a picture or a field, in upright page coordinates. */
export interface Extra {
  text: string;
  box: number[];
  /** Whether it belongs into the line that it overlaps, as a field does beside its label. */
  isInline?: boolean;
}

interface Row {
  y: number;
  size: number;
  angle: number;
  right: number;
  pieces: Placed[];
}

/** A cell of a table can wrap, and the next cell then starts as many lines further up. */
const LINES_BACK = 6;
/** In heights of the text. */
const CELL_GAP = 0.9;
/** A page with more is a map or a plot. */
const MAX_SORTED_BLOCKS = 500;

function readable(text: string): string {
  return (
    text
      // Fonts map some characters to the radicals that look the same, which no search would find.
      .replace(/[\u2F00-\u2FDF]/g, (radical) => radical.normalize('NFKC'))
      .replace('\uF0B7', asDrawn('\uF0B7', 'Symbol'))
      .replace(/[^\P{Cc}\t\n]|\p{Co}/gu, '\uFFFD')
  );
}

function rowsOf(pieces: Piece[]): Row[] {
  const rows: Row[] = [];
  let [row, spaced]: [Row | undefined, boolean] = [undefined, false];
  for (const { str, width, transform } of pieces) {
    if (!str.trim()) {
      spaced ||= str !== '';
      continue;
    }
    const [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0] = transform;
    const angle = Math.round(Math.atan2(b, a) * 20) / 20;
    const [cos, sin] = [Math.cos(Math.atan2(b, a)), Math.sin(Math.atan2(b, a))];
    const [left, y, size] = [e * cos + f * sin, f * cos - e * sin, Math.abs(d * cos - c * sin) || 1];
    const isLevel = (one: Row, slack: number): boolean =>
      one.angle === angle && Math.abs(one.y - y) < Math.max(one.size, size) * slack;
    // Text under other text of its size is the next line of a cell, however close it is.
    const isUnder = (one: Placed): boolean =>
      size > one.size * 0.9 &&
      one.y - y > size * 0.5 &&
      left < one.right - size / 2 &&
      left + width > one.left;
    if (!row || !isLevel(row, 0.62) || row.pieces.slice(-8).some(isUnder))
      row = rows.slice(-LINES_BACK).findLast((one) => isLevel(one, 0.2) && one.right <= left);
    if (!row) rows.push((row = { y, size, angle, right: -Infinity, pieces: [] }));
    if (size > row.size * 1.1 && str.trim().length > 1) Object.assign(row, { y, size });
    row.right = Math.max(row.right, left + width);
    row.pieces.push({ text: readable(str), left, right: left + width, y, size, spaced });
    spaced = false;
  }
  return rows;
}

/** Smaller text that is off its neighbour's baseline is a superscript or a subscript. */
function markScripts(pieces: Placed[]): void {
  let base: Placed | undefined;
  pieces.forEach((piece, index) => {
    const beside = base ?? pieces[index + 1] ?? piece;
    const rise = (piece.y - beside.y) / beside.size;
    const isSmaller = piece.size < beside.size * 0.9;
    if ((isSmaller && rise > 0.15) || (base && piece.size <= base.size && rise > 0.25))
      piece.script = 'super';
    else if (base && isSmaller && rise < -0.08) piece.script = 'sub';
    else base = piece;
  });
}

function cellsOf({ pieces, size }: Row): Cell[] {
  const groups: (Omit<Cell, 'text'> & { pieces: Placed[] })[] = [];
  for (const piece of pieces) {
    const last = groups.at(-1);
    const gap = last ? Math.max(piece.left - last.right, last.left - piece.right) : Infinity;
    // The gap after a list's bullet or number parts no columns.
    const isLabel =
      groups.length === 1 &&
      last?.pieces.length === 1 &&
      /^([^\p{L}\p{N}]|\(?[\w.]{1,5}[.)])$/u.test(last.pieces[0]?.text ?? '');
    if (!last || gap > size * (isLabel ? 3 : CELL_GAP))
      groups.push({ left: piece.left, right: piece.right, pieces: [piece] });
    else {
      piece.spaced ||= gap > size * 0.2;
      last.pieces.push(piece);
      Object.assign(last, {
        left: Math.min(last.left, piece.left),
        right: Math.max(last.right, piece.right),
      });
    }
  }
  return groups.map(({ pieces: own, left, right }) => {
    markScripts(own);
    const runs = own.map((piece) => (piece.spaced ? { ...piece, text: ` ${piece.text}` } : piece));
    return { left, right, text: runsToMarkdown(runs).replace(/ {2,}/g, ' ').trim() };
  });
}

function goesOn(above: Line | undefined, below: Line | undefined): boolean {
  if (!above || !below) return false;
  const heights = above.cells.length > 1 && below.cells.length > 1 ? 3.5 : 2;
  return above.size > 0 && Math.abs(above.y - below.y) < below.size * heights;
}

function addExtra(
  lines: Line[],
  { text, box: [left = 0, bottom = 0, right = 0, top = 0], isInline }: Extra,
): void {
  const cell = { text, left, right };
  const level =
    isInline && lines.find(({ y, size }) => size > 0 && y + size / 3 > bottom && y + size / 3 < top);
  if (level) {
    const next = level.cells.findIndex((other) => other.left > left);
    level.cells.splice(next < 0 ? level.cells.length : next, 0, cell);
    return;
  }
  // After the nearest line above it in its own column, or else in any.
  const middle = (top + bottom) / 2;
  const above = lines.filter(({ y }) => y >= middle).sort((a, b) => b.y - a.y);
  const overlaps = ({ cells }: Line): boolean =>
    cells.some((other) => other.left < right && other.right > left);
  const before = above.findLast(overlaps) ?? above.at(-1);
  let at = before ? lines.indexOf(before) + 1 : 0;
  // It must not cut a paragraph or a table in two.
  while (goesOn(lines[at - 1], lines[at])) at++;
  lines.splice(at, 0, { y: middle, size: 0, cells: [cell] });
}

/**
 * The order of the file is kept, since for text in columns it is the order of reading. Only a block that was drawn
 * after one right below it, as a heading after its table, moves before that one.
 */
function inReadingOrder(rows: Row[]): Row[] {
  const blocks: Row[][] = [];
  rows.forEach((row, index) => {
    const drop = (rows[index - 1]?.y ?? -Infinity) - row.y;
    if (drop > -row.size * 2 && drop < row.size * 3.5) blocks.at(-1)?.push(row);
    else blocks.push([row]);
  });
  if (blocks.length > MAX_SORTED_BLOCKS) return rows;
  const sorted: { rows: Row[]; left: number; right: number; top: number; bottom: number }[] = [];
  for (const own of blocks) {
    const [heights, lefts] = [own.map(({ y }) => y), own.map(({ pieces }) => pieces[0]?.left ?? 0)];
    const block = {
      rows: own,
      left: Math.min(...lefts),
      right: Math.max(...own.map(({ right }) => right)),
      top: Math.max(...heights),
      bottom: Math.min(...heights),
    };
    const overlaps = (other: typeof block): boolean =>
      other.left < block.right && other.right > block.left && other.rows[0]?.angle === own[0]?.angle;
    const after = sorted.findLastIndex((other) => overlaps(other) && other.top >= block.bottom);
    const before = sorted.findIndex((other, at) => at > after && overlaps(other));
    sorted.splice(before < 0 ? sorted.length : before, 0, block);
  }
  return sorted.flatMap((block) => block.rows);
}

export function linesOf(pieces: Piece[], extras: Extra[]): Line[] {
  const lines = inReadingOrder(rowsOf(pieces)).map((row) => ({
    y: row.y,
    size: row.size,
    cells: cellsOf(row),
  }));
  for (const extra of extras) addExtra(lines, extra);
  return lines;
}
