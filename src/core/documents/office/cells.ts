import type { Element } from 'domhandler';
import { parseDocument, Parser } from 'htmlparser2';
import { tooMuchText } from '@/core/documents/formats';
import { escapeText, marker, runsToMarkdown } from '@/core/documents/inline';
import { cellTextOf, unescaped, type CellText, type lookOf } from './cell-formats';
import { formatCell } from './chart';
import { asDrawn } from './symbols';
import { childrenOf, isTrue, localName } from './xml';

export interface Book {
  name: string;
  strings: CellText[];
  styles: { pattern: string; look: ReturnType<typeof lookOf> }[];
  from1904: boolean;
  /** Cells that may still come, empty ones included, so that a sparse sheet cannot fill the memory. */
  room: number;
}

interface Cell {
  attributes: Record<string, string | undefined>;
  value: string;
  formula?: string;
  inline?: Element;
}

function contentOf(
  { attributes: { t: type = 'n', s = '0' }, value, formula, inline }: Cell,
  book: Book,
): CellText {
  if (inline) return cellTextOf(inline);
  // A program that writes formulas need not work them out.
  if (value === '') return formula === undefined || type === 'str' ? '' : `=${formula || '…'}`;
  if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
  if (type === 's') return book.strings[Number(value)] ?? '';
  if (type !== 'n') return unescaped(value);
  return formatCell(value, book.styles[Number(s)]?.pattern ?? '', book.from1904);
}

function shown(cell: Cell, book: Book): string {
  // A picture in a cell is stored as an error, with a pointer to the picture.
  if (cell.attributes.vm && cell.attributes.t === 'e') return marker('Image or linked data');
  const content = contentOf(cell, book);
  if (typeof content !== 'string') return content.markdown;
  const look = book.styles[Number(cell.attributes.s ?? 0)]?.look;
  const text = asDrawn(content, look?.font);
  return look?.struck || look?.script ? runsToMarkdown([{ ...look, text }]) : escapeText(text);
}

/** Counted from 0. */
export function placeOf(reference: string): { row: number; column: number } {
  const letters = reference.toUpperCase().match(/[A-Z]/g) ?? [];
  return {
    row: Number(/\d+/.exec(reference)?.[0]) - 1,
    column: letters.reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1,
  };
}

export interface Cells {
  /** By the number of the row, from 0. */
  rows: Map<number, string[]>;
  hiddenRows: Set<number>;
}

/** Streamed, since a tree of a large sheet takes many times its size. */
export function cellsOf(xml: string, book: Book): Cells {
  const cells: Cells = { rows: new Map(), hiddenRows: new Set() };
  let cell: Cell = { attributes: {}, value: '' };
  let [row, column, width, inlineStart] = [-1, -1, 0, 0];
  const open: string[] = [];
  const parser: Parser = new Parser(
    {
      onopentag(tag, attributes) {
        const name = localName(tag);
        open.push(name);
        if (name === 'row') {
          [row, column] = [attributes.r ? Number(attributes.r) - 1 : row + 1, -1];
          if (isTrue(attributes.hidden)) cells.hiddenRows.add(row);
        } else if (name === 'c') {
          column = attributes.r ? placeOf(attributes.r).column : column + 1;
          cell = { attributes, value: '' };
        } else if (name === 'f') cell.formula = '';
        else if (name === 'is') inlineStart = parser.startIndex;
      },
      ontext(text) {
        if (open.at(-1) === 'f') cell.formula += text;
        else if (open.at(-1) === 'v') cell.value += text;
      },
      onclosetag() {
        const closed = open.pop();
        if (closed === 'is')
          [cell.inline] = childrenOf(
            parseDocument(xml.slice(inlineStart, parser.endIndex + 1), { xmlMode: true }),
          );
        const text = closed === 'c' && shown(cell, book);
        if (!text) return;
        const line = cells.rows.get(row) ?? [];
        cells.rows.set(row, line);
        line[column] = text;
        width = Math.max(width, line.length);
        if ((book.room -= text.length) < width * cells.rows.size) throw tooMuchText(book.name);
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return cells;
}
