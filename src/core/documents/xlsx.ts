import type { Element } from 'domhandler';
import { textContent } from 'domutils';
import type { Unzipped } from 'fflate';
import { Parser } from 'htmlparser2';
import { format } from 'numfmt';
import { MAX_CHARACTERS, tooMuchText, type DocumentFile } from './formats';
import {
  all,
  childrenOf,
  localName,
  mainPart,
  partText,
  readPart,
  relatedPath,
  relationsOf,
  unpack,
} from './office';
import { escapeText, markdownTable } from './table';

const DAYS_TO_1904 = 1462;
const CHINESE_DATE = 'yyyy"年"m"月"d"日"';

/** Formats that a file names by number alone. 14 and 22 follow the reader's region, so they get the unambiguous order. */
const BUILT_IN: [ids: number[], pattern: string][] = [
  [[1], '0'],
  [[2], '0.00'],
  [[3], '#,##0'],
  [[4], '#,##0.00'],
  [[9], '0%'],
  [[10], '0.00%'],
  [[11], '0.00E+00'],
  [[12], '# ?/?'],
  [[13], '# ??/??'],
  [[14], 'yyyy-mm-dd'],
  [[15], 'd-mmm-yy'],
  [[16], 'd-mmm'],
  [[17], 'mmm-yy'],
  [[18], 'h:mm AM/PM'],
  [[19], 'h:mm:ss AM/PM'],
  [[20], 'h:mm'],
  [[21], 'h:mm:ss'],
  [[22], 'yyyy-mm-dd h:mm'],
  [[27, 36, 50, 52, 57], 'yyyy"年"m"月"'],
  [[28, 29, 51, 53, 54, 58], 'm"月"d"日"'],
  [[30], 'm-d-yy'],
  [[31], CHINESE_DATE],
  [[32, 34, 55], 'h"时"mm"分"'],
  [[33, 35, 56], 'h"时"mm"分"ss"秒"'],
  [[5, 6, 37, 38, 41, 42], '#,##0;(#,##0)'],
  [[7, 8, 39, 40, 43, 44], '#,##0.00;(#,##0.00)'],
  [[45], 'mm:ss'],
  [[46], '[h]:mm:ss'],
  [[47], 'mm:ss.0'],
  [[48], '##0.0E+0'],
];

interface Book {
  name: string;
  strings: string[];
  /** By style index. */
  patterns: string[];
  from1904: boolean;
  /** Cells that may still come, empty ones included, so that a sparse sheet cannot fill the memory. */
  room: number;
}

interface Cell {
  type?: string;
  style: number;
  value: string;
  formula: string;
}

function patternsOf(parts: Unzipped, path: string | undefined): string[] {
  if (!path) return [];
  const styles = readPart(parts, path);
  const own = new Map(
    childrenOf(all(styles, 'numFmts')[0]).map(({ attribs }) => [attribs.numFmtId, attribs.formatCode]),
  );
  return childrenOf(all(styles, 'cellXfs')[0]).map(
    ({ attribs: { numFmtId } }) =>
      own.get(numFmtId) ?? BUILT_IN.find(([ids]) => ids.includes(Number(numFmtId)))?.[1] ?? 'General',
  );
}

/** Without the phonetic guides. */
function stringOf(item: Element): string {
  return all(item, 't')
    .filter(({ parent }) => localName((parent as Element).name) !== 'rPh')
    .map(textContent)
    .join('');
}

function shown({ type = 'n', style, value, formula }: Cell, book: Book): string {
  // A program that writes formulas need not work them out.
  if (value === '') return formula && type !== 'str' ? `=${formula}` : '';
  if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
  if (type !== 'n') {
    const text = type === 's' ? (book.strings[Number(value)] ?? '') : value;
    return text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
  }
  const pattern = book.patterns[style] ?? 'General';
  // A narrow column would round these, and lose the digits of an id.
  if (/^(general|@)$/i.test(pattern)) return String(Number(Number(value).toPrecision(15)));
  const isDay = book.from1904 && /[dy]/i.test(pattern.replace(/"[^"]*"|\[[^\]]*\]|\\./g, ''));
  return format(pattern, Number(value) + (isDay ? DAYS_TO_1904 : 0), {
    throws: false,
    nbsp: false,
    invalid: value,
  });
}

function columnOf(reference: string): number {
  return (
    (reference.toUpperCase().match(/[A-Z]/g) ?? []).reduce(
      (sum, letter) => sum * 26 + letter.charCodeAt(0) - 64,
      0,
    ) - 1
  );
}

/** Streamed, since a tree of a large sheet takes many times its size. */
function rowsOf(xml: string, book: Book): string[][] {
  const rows: string[][] = [];
  let cell: Cell = { style: 0, value: '', formula: '' };
  let column = -1;
  let width = 0;
  const open: string[] = [];
  const parser = new Parser(
    {
      onopentag(tag, { r, t: type, s }) {
        open.push(localName(tag));
        if (open.at(-1) === 'row') column = -1;
        if (open.at(-1) !== 'c') return;
        column = r ? columnOf(r) : column + 1;
        cell = { type, style: Number(s ?? 0), value: '', formula: '' };
      },
      ontext(text) {
        if (open.at(-1) === 'f') cell.formula += text;
        else if (['v', 't'].includes(open.at(-1) ?? '') && open.at(-2) !== 'rPh') cell.value += text;
      },
      onclosetag() {
        const closed = open.pop();
        if (closed === 'row' && rows.at(-1)?.length) rows.push([]);
        const text = closed === 'c' && shown(cell, book);
        if (!text) return;
        (rows[Math.max(rows.length - 1, 0)] ??= [])[column] = text;
        width = Math.max(width, rows.at(-1)?.length ?? 0);
        if ((book.room -= text.length) < width * rows.length) throw tooMuchText(book.name);
      },
    },
    { xmlMode: true },
  );
  parser.end(xml);
  return rows;
}

export function xlsxToMarkdown(file: DocumentFile): string {
  const parts = unpack(file);
  const main = mainPart(parts);
  const workbook = readPart(parts, main);
  const relations = relationsOf(parts, main);
  const pathOf = (wanted: string): string | undefined => relations.find(({ type }) => type === wanted)?.path;
  const strings = pathOf('sharedStrings');
  const book: Book = {
    name: file.name,
    strings: strings && parts[strings] ? all(readPart(parts, strings), 'si').map(stringOf) : [],
    patterns: patternsOf(parts, pathOf('styles')),
    from1904: ['1', 'true'].includes(all(workbook, 'workbookPr')[0]?.attribs.date1904 ?? ''),
    room: MAX_CHARACTERS,
  };
  const sheets = all(workbook, 'sheet');
  if (sheets.length === 0) throw new Error('it has no sheet');
  return sheets
    .map((sheet) => {
      const { name = '', state = 'visible' } = sheet.attribs;
      const table = markdownTable(rowsOf(partText(parts, relatedPath(relations, sheet)), book));
      return `## Sheet: ${escapeText(name)}${state === 'visible' ? '' : ' (hidden)'}\n\n${table || '(Empty)'}`;
    })
    .join('\n\n');
}
