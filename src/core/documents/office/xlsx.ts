import type { ParentNode } from 'domhandler';
import { parseDocument } from 'htmlparser2';
import { MAX_CHARACTERS, tooMuchText, type DocumentFile } from '@/core/documents/formats';
import { byAuthor, escapeText, link, marker } from '@/core/documents/inline';
import { MERGED_LEFT, MERGED_UP, sheetTable } from '@/core/documents/table';
import { cellStylesOf, cellTextOf, lookOf } from './cell-formats';
import { cellsOf, placeOf, type Book, type Cells } from './cells';
import { drawingText } from './drawing-text';
import { shapesOf } from './graphics';
import { mainPart, type Part } from './parts';
import { all, attribute, child, childrenOf, first, isTrue, nameOf, textOf } from './xml';

type People = Map<string | undefined, string | undefined>;

/** What a sheet can show that has no words. */
const UNREAD: [element: string, what: string][] = [
  ['sparkline', 'Sparklines'],
  ['dataBar', 'Data bars'],
  ['iconSet', 'Icons in cells'],
  ['control', 'Form controls'],
  ['oleObject', 'Embedded objects'],
];

function change({ rows }: Cells, reference: string, edit: (text: string) => string): void {
  const { row, column } = placeOf(reference.replace(/:.*/, ''));
  const line = rows.get(row) ?? [];
  rows.set(row, line);
  line[column] = edit(line[column] ?? '').trim();
}

function markMerges({ rows }: Cells, around: ParentNode, book: Book): void {
  const width = [...rows.values()].reduce((most, line) => Math.max(most, line.length), 0);
  const height = [...rows.keys()].reduce((most, row) => Math.max(most, row + 1), 0);
  for (const { attribs } of all(around, 'mergeCell')) {
    const [from, to] = (attribs.ref ?? '').split(':').map(placeOf);
    if (!from || !to || !rows.get(from.row)?.[from.column]) continue;
    for (let row = from.row; row <= to.row && row < height; row++) {
      if ((book.room -= Math.min(to.column, width) - from.column + 1) < 0) throw tooMuchText(book.name);
      const line = rows.get(row) ?? [];
      for (let column = from.column; column <= to.column && column < width; column++)
        if (row > from.row || column > from.column) line[column] = row > from.row ? MERGED_UP : MERGED_LEFT;
    }
  }
}

/** A thread is stored twice, the second time as a note for older programs. */
function addComments(cells: Cells, sheet: Part, people: People): void {
  const add = (reference = '', author: string | undefined, markdown: string): void =>
    change(cells, reference, (text) => `${text} ${marker(byAuthor('Comment', author), markdown)}`);
  const threads = sheet.related('threadedComment').flatMap(({ root }) => all(root, 'threadedComment'));
  for (const comment of threads)
    add(
      comment.attribs.ref,
      people.get(comment.attribs.personId),
      escapeText(textOf(child(comment, 'text'))),
    );
  const threaded = new Set(threads.map(({ attribs }) => attribs.ref));
  for (const { root } of sheet.related('comments')) {
    const authors = all(root, 'author').map(textOf);
    for (const note of all(root, 'comment')) {
      const { ref, authorId } = note.attribs;
      const text = cellTextOf(child(note, 'text'));
      if (!threaded.has(ref))
        add(ref, authors[Number(authorId)], typeof text === 'string' ? escapeText(text) : text.markdown);
    }
  }
}

/** Hidden cells count in sums, so they are read, and marked. A column is marked at its top. */
function markHidden(rows: [number, string[]][], { hiddenRows }: Cells, around: ParentNode): void {
  const hidden = all(around, 'col').filter(({ attribs }) => isTrue(attribs.hidden));
  const marked = new Set<number>();
  for (const [number, line] of rows) {
    if (hidden.length > 0)
      line.forEach((text, column) => {
        if (marked.has(column) || text === MERGED_LEFT) return;
        marked.add(column);
        if (hidden.some(({ attribs }) => Number(attribs.min) <= column + 1 && column < Number(attribs.max)))
          line[column] = `${text} ${marker('Hidden column')}`;
      });
    const start = line.findIndex((text) => text && text !== MERGED_UP);
    if (hiddenRows.has(number) && start >= 0) line[start] = `${marker('Hidden row')} ${line[start]}`;
  }
}

function printedOf(around: ParentNode): string[] {
  return childrenOf(first(around, 'headerFooter')).flatMap((line) => {
    const text = textOf(line).replace(
      /&(?:"[^"]*"|K[\dA-F+-]{6}|\d+|[A-Z]|(&))/gi,
      (_, sign: string = ' ') => sign,
    );
    const what = nameOf(line).endsWith('Header') ? 'Header' : 'Footer';
    return /[\p{L}\p{N}]/u.test(text) ? marker(what, escapeText(text.replace(/ +/g, ' '))) : [];
  });
}

function sheetOf(sheet: Part, book: Book, people: People): string {
  const xml = sheet.text;
  const cells = cellsOf(xml, book);
  const around = parseDocument(xml.replace(/<(\w+:)?sheetData[\s>][^]*<\/(\w+:)?sheetData>/, ''), {
    xmlMode: true,
  });
  markMerges(cells, around, book);
  for (const hyperlink of all(around, 'hyperlink')) {
    const url = sheet.urlAt(hyperlink);
    if (url) change(cells, hyperlink.attribs.ref ?? '', (text) => text && link(text, url));
  }
  addComments(cells, sheet, people);
  const rows = [...cells.rows].sort(([a], [b]) => a - b);
  markHidden(rows, cells, around);
  const drawings = sheet.related('drawing').flatMap((drawing) =>
    shapesOf(childrenOf(drawing.root)[0], drawing, (shape) => {
      const text = drawingText(child(shape, 'txBody'), drawing);
      return text && marker('Text box', text);
    }),
  );
  const unread = UNREAD.flatMap(([element, what]) => (first(around, element) ? marker(what) : []));
  return [sheetTable(rows.map(([, line]) => line)), ...drawings, ...unread, ...new Set(printedOf(around))]
    .filter(Boolean)
    .join('\n\n');
}

export function xlsxToMarkdown(file: DocumentFile): string {
  const main = mainPart(file);
  const book: Book = {
    name: file.name,
    strings: all(main.related('sharedStrings')[0]?.root, 'si').map(cellTextOf),
    styles: cellStylesOf(main.related('styles')[0]).map(({ pattern, font }) => ({
      pattern,
      look: lookOf(font),
    })),
    from1904: isTrue(attribute(first(main.root, 'workbookPr'), 'date1904')),
    room: MAX_CHARACTERS,
  };
  const people: People = new Map(
    all(main.related('person')[0]?.root, 'person').map(({ attribs }) => [attribs.id, attribs.displayName]),
  );
  const sheets = all(main.root, 'sheet');
  if (sheets.length === 0) throw new Error('it has no sheet');
  return sheets
    .map((entry) => {
      const { name = '', state = 'visible' } = entry.attribs;
      const sheet = main.partAt(entry);
      if (!sheet) throw new Error(`the sheet ${name} is missing`);
      const content = sheetOf(sheet, book, people) || '(Empty)';
      return `## Sheet: ${escapeText(name)}${state === 'visible' ? '' : ' (hidden)'}\n\n${content}`;
    })
    .join('\n\n');
}
