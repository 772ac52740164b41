import {
  BorderStyle,
  Document,
  ExternalHyperlink,
  Footer,
  FootnoteReferenceRun,
  Packer,
  PageNumber,
  Paragraph,
  Table,
  TableCell,
  TableRow,
  TextRun,
  WidthType,
  type IParagraphOptions,
  type ParagraphChild,
} from 'docx';
import type {
  Definition,
  FootnoteDefinition,
  List,
  PhrasingContent,
  RootContent,
  Table as MarkdownTable,
} from 'mdast';
import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import { equationRun, figureOf, pictureRun, ROOM } from './docx-figures';
import { cannotPlace, columnShares, isFigureColumn, type Pictures } from './figures';
import { descendants, parseMarkdown, plainOf, spansOf, type Look, type Span } from './spans';

/** In twentieths of a point. */
const TEXT_WIDTH = 9000;
const INDENT = 420;
const LEVELS = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const MONOSPACE = { font: 'Consolas', size: 18 };
const LINE = { style: BorderStyle.SINGLE, size: 6, color: 'BBBBBB', space: 6 };
const GRID = { style: BorderStyle.SINGLE, size: 4, color: 'BBBBBB' };

type Part = Paragraph | Table;

interface Place {
  pictures: Pictures;
  /** Whether what cannot be placed stays as its source. Otherwise it is an error. */
  keepsSource: boolean;
  definitions: Definition[];
  notes: FootnoteDefinition[];
  /** The first number of each numbered list so far. Each list counts by itself. */
  starts: number[];
  /** How many lists it is in. */
  depth: number;
  quoted: boolean;
  /** The room for a picture, in CSS pixels. */
  width: number;
}

function textRuns(text: string, { isCode, link, underline, ...look }: Look): ParagraphChild[] {
  const style = {
    ...look,
    ...(isCode && MONOSPACE),
    underline: underline ? {} : undefined,
    style: link && 'Hyperlink',
  };
  const children = text
    .split('\n')
    .map(
      (line, index) =>
        new TextRun({ ...style, text: line.replaceAll('\t', '    '), break: index > 0 ? 1 : undefined }),
    );
  return link ? [new ExternalHyperlink({ link, children })] : children;
}

async function inTurn<Item, Made>(
  items: Item[],
  make: (item: Item, index: number) => Promise<Made[]>,
): Promise<Made[]> {
  const made: Made[][] = [];
  for (const [index, item] of items.entries()) made.push(await make(item, index));
  return made.flat();
}

function orSource<Made>(work: Promise<Made>, { keepsSource }: Place, source: Made): Promise<Made> {
  return work.catch((error: unknown) =>
    keepsSource && error instanceof DeskhandError ? source : Promise.reject(error),
  );
}

function runsOf(spans: Span[], place: Place): Promise<ParagraphChild[]> {
  return inTurn(spans, async (span) => {
    if (span.kind === 'text') return textRuns(span.text, span);
    if (span.kind === 'note')
      return [new FootnoteReferenceRun(place.notes.findIndex((note) => note.identifier === span.id) + 1)];
    if (span.kind === 'formula')
      return orSource(
        equationRun(span.tex).then((run) => [run]),
        place,
        textRuns(span.tex, { isCode: true }),
      );
    const placed = place.pictures
      .ofFile(span.url)
      .then((picture) => [pictureRun(picture, span.alt, place.width)]);
    return orSource(placed, place, textRuns(`[${span.alt || span.url}]`, {}));
  });
}

const inline = (nodes: PhrasingContent[], place: Place): Promise<ParagraphChild[]> =>
  runsOf(spansOf(nodes, place.definitions), place);

async function tableOf({ children, align }: MarkdownTable, place: Place): Promise<Table> {
  const cells = children.map((row, index) =>
    row.children.map((cell) => spansOf(cell.children, place.definitions, { bold: index === 0 })),
  );
  const texts = cells.map((row) => row.map(plainOf));
  const named = texts[0]?.length ?? 0;
  const long = texts.find((row) => row.slice(named).some(Boolean));
  if (long && !place.keepsSource)
    throw cannotPlace(
      `The row "${long.join(' | ')}"`,
      'it has more cells than the header. Write \\| for a bar in a cell.',
    );
  const width = long ? texts.reduce((most, row) => Math.max(most, row.length), 0) : named;
  const shares = columnShares([Array.from({ length: width }, () => ''), ...texts]);
  const sides = shares.map(
    (_, column) => align?.[column] ?? (isFigureColumn(texts, column) ? 'right' : undefined),
  );
  const rows = await inTurn(cells, async (row, index) => {
    const made = await inTurn(shares, async (share, column) => {
      const runs = await runsOf(row[column] ?? [], { ...place, width: ROOM.width * share - 14 });
      const paragraph = new Paragraph({
        children: runs,
        alignment: sides[column],
        spacing: { after: 0 },
        keepNext: index === 0,
      });
      return [
        new TableCell({ children: [paragraph], shading: index === 0 ? { fill: 'EEEFFC' } : undefined }),
      ];
    });
    return [new TableRow({ children: made, tableHeader: index === 0 || undefined, cantSplit: true })];
  });
  return new Table({
    width: { size: TEXT_WIDTH, type: WidthType.DXA },
    columnWidths: shares.map((share) => Math.floor(TEXT_WIDTH * share)),
    margins: { top: 40, bottom: 40, left: 100, right: 100 },
    borders: {
      top: GRID,
      bottom: GRID,
      left: GRID,
      right: GRID,
      insideHorizontal: GRID,
      insideVertical: GRID,
    },
    rows,
  });
}

function listOf({ children: items, ordered, start }: List, place: Place): Promise<Part[]> {
  const level = Math.min(place.depth, LEVELS.length - 1);
  const reference = ordered ? `numbers-${place.starts.push(start ?? 1) - 1}` : 'bullets';
  const inner = { ...place, depth: place.depth + 1, width: Math.max(place.width - INDENT / 15, 100) };
  return inTurn(items, async ({ children, checked }) => {
    const [first, ...rest] = children;
    const box = typeof checked === 'boolean' ? textRuns(checked ? '☑ ' : '☐ ', {}) : [];
    const lead = first?.type === 'paragraph' ? await inline(first.children, inner) : null;
    const marker = new Paragraph({
      children: [...box, ...(lead ?? [])],
      numbering: { reference, level },
      spacing: { after: 40 },
    });
    return [marker, ...(await blocks(lead ? rest : children, inner))];
  });
}

function blocks(nodes: RootContent[], place: Place): Promise<Part[]> {
  const look: IParagraphOptions = {
    indent: { left: INDENT * place.depth + (place.quoted ? INDENT / 2 : 0) },
    ...(place.quoted && { border: { left: LINE } }),
  };
  const code = (text: string): Part =>
    new Paragraph({ ...look, shading: { fill: 'F4F4F4' }, children: textRuns(text, { isCode: true }) });
  return inTurn(nodes, async (node): Promise<Part[]> => {
    switch (node.type) {
      case 'heading':
        return [
          new Paragraph({
            heading: `Heading${node.depth}`,
            keepNext: true,
            spacing: { before: 240, after: 100 },
            children: await inline(node.children, place),
          }),
        ];
      case 'paragraph': {
        const children = await inline(node.children, place);
        const [only, more] = node.children;
        if (more || only?.type !== 'image') return [new Paragraph({ ...look, children })];
        const caption = only.title
          ? [new Paragraph({ alignment: 'center', children: textRuns(only.title, { italics: true }) })]
          : [];
        return [
          new Paragraph({ ...look, children, alignment: 'center', keepNext: caption.length > 0 }),
          ...caption,
        ];
      }
      case 'math':
      case 'code': {
        const block =
          node.type === 'math' ? ({ type: 'code', lang: 'math', value: node.value } as const) : node;
        const figure = await orSource(figureOf(block, place.pictures), place, undefined);
        return [
          figure ? new Paragraph({ ...look, alignment: 'center', children: [figure] }) : code(node.value),
        ];
      }
      case 'html':
        return /^<!--((?!-->)[^])*-->$/.test(node.value.trim()) && !place.keepsSource
          ? []
          : [code(node.value)];
      case 'blockquote':
        return blocks(node.children, { ...place, quoted: true });
      case 'list':
        return listOf(node, place);
      case 'table':
        return [await tableOf(node, place), new Paragraph({ spacing: { after: 0 } })];
      case 'thematicBreak':
        return [new Paragraph({ border: { bottom: LINE } })];
      case 'break':
        return [new Paragraph({})];
      case 'footnoteDefinition':
        // One that nothing refers to would be lost.
        return place.notes.includes(node) ? [] : blocks(node.children, place);
      default:
        return [];
    }
  });
}

const refuse = (): Promise<never> => Promise.reject(cannotPlace('A picture', 'this document takes none.'));

/** A Word document from Markdown. Without `pictures`, as for a chat's export, whatever cannot be placed stays as its source. */
export async function markdownToDocx(markdown: string, pictures?: Pictures): Promise<Bytes> {
  const tree = parseMarkdown(markdown);
  const nodes = descendants(tree);
  const markup = nodes.find(
    (node) =>
      node.type === 'html' && /^\s*<(img|svg|table|div|p|center|figure|[ou]l|h\d)\b/i.test(node.value),
  );
  if (pictures && markup?.type === 'html')
    throw cannotPlace(
      `The HTML ${markup.value.slice(0, 40)}`,
      'write it as Markdown, or put it in backticks.',
    );
  const cited = new Set(nodes.flatMap((node) => (node.type === 'footnoteReference' ? node.identifier : [])));
  const place: Place = {
    pictures: pictures ?? { ofFile: refuse, ofMermaid: refuse },
    keepsSource: !pictures,
    definitions: nodes.filter((node) => node.type === 'definition'),
    notes: nodes
      .filter((node) => node.type === 'footnoteDefinition')
      .filter((note) => cited.delete(note.identifier)),
    starts: [],
    depth: 0,
    quoted: false,
    width: ROOM.width,
  };
  const children = await blocks(tree.children, place);
  const notes = await inTurn(place.notes, async (note, index) => [
    [index + 1, { children: await blocks(note.children, place) }] as const,
  ]);
  const config = [null, ...place.starts].map((start, index) => ({
    reference: start === null ? 'bullets' : `numbers-${index - 1}`,
    levels: LEVELS.map((level) => ({
      level,
      start: start ?? 1,
      format: start === null ? ('bullet' as const) : ('decimal' as const),
      text: start === null ? '•' : `%${level + 1}.`,
      style: { paragraph: { indent: { left: INDENT * (level + 1), hanging: 300 } } },
    })),
  }));
  const pageNumber = new Paragraph({
    alignment: 'center',
    children: [new TextRun({ children: [PageNumber.CURRENT], size: 18 })],
  });
  const document = new Document({
    creator: 'Deskhand',
    styles: {
      default: { document: { run: { font: 'Calibri', size: 22 }, paragraph: { spacing: { after: 120 } } } },
    },
    numbering: { config },
    footnotes: Object.fromEntries(notes) as Record<string, { children: Paragraph[] }>,
    sections: [{ children, footers: { default: new Footer({ children: [pageNumber] }) } }],
  });
  return new Uint8Array(await Packer.toArrayBuffer(document));
}
