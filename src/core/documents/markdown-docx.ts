import {
  BorderStyle,
  Document,
  ExternalHyperlink,
  Packer,
  Paragraph,
  Table,
  TableCell,
  TableRow,
  TextRun,
  WidthType,
  type IParagraphOptions,
  type IRunOptions,
  type ParagraphChild,
} from 'docx';
import type { List, PhrasingContent, RootContent, Table as MarkdownTable } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import type { Bytes } from '@/base/entries';

/** In twentieths of a point. */
const TEXT_WIDTH = 9000;
const INDENT = 420;
const LEVELS = [0, 1, 2, 3, 4, 5, 6, 7, 8];
const MONOSPACE = { font: 'Consolas', size: 18 };
const LINE = { style: BorderStyle.SINGLE, size: 6, color: 'BBBBBB', space: 6 };

interface Place {
  /** How many lists it is in. */
  depth: number;
  quoted: boolean;
  /** The first number of each numbered list so far. Each list counts by itself. */
  starts: number[];
}

function runsOf(text: string, style: IRunOptions): TextRun[] {
  return text.split('\n').map((line, index) => {
    // XML has no way to write most control characters, and Word refuses a file that holds one.
    const cleaned = line
      .replaceAll('\t', '    ')
      .replace(/[\p{Cc}\uFFFE\uFFFF]/gu, '')
      .toWellFormed();
    return new TextRun({ ...style, text: cleaned, break: index > 0 ? 1 : undefined });
  });
}

function inline(nodes: PhrasingContent[], style: IRunOptions = {}): ParagraphChild[] {
  return nodes.flatMap((node): ParagraphChild[] => {
    switch (node.type) {
      case 'strong':
        return inline(node.children, { ...style, bold: true });
      case 'emphasis':
        return inline(node.children, { ...style, italics: true });
      case 'delete':
        return inline(node.children, { ...style, strike: true });
      case 'inlineCode':
        return runsOf(node.value, { ...style, ...MONOSPACE });
      case 'break':
        return runsOf('\n', style);
      case 'link':
        if (!/^(https?|mailto):/i.test(node.url)) return inline(node.children, style);
        return [
          new ExternalHyperlink({
            link: node.url,
            children: inline(node.children, { ...style, style: 'Hyperlink' }),
          }),
        ];
      case 'linkReference':
        return inline(node.children, style);
      case 'image':
      case 'imageReference':
        return runsOf(`[${node.alt ?? ''}]`, style);
      case 'footnoteReference':
        return runsOf(node.identifier, { ...style, superScript: true });
      default:
        return runsOf(node.value, style);
    }
  });
}

function tableOf({ children: rows, align }: MarkdownTable): Table {
  const columns = rows[0]?.children.length ?? 1;
  return new Table({
    width: { size: TEXT_WIDTH, type: WidthType.DXA },
    columnWidths: Array.from({ length: columns }, () => Math.floor(TEXT_WIDTH / columns)),
    margins: { top: 40, bottom: 40, left: 100, right: 100 },
    rows: rows.map((row, index) => {
      const children = Array.from({ length: columns }, (_, column) => {
        const text = inline(row.children[column]?.children ?? [], { bold: index === 0 });
        const paragraph = new Paragraph({
          children: text,
          alignment: align?.[column] ?? undefined,
          spacing: { after: 0 },
        });
        return new TableCell({
          children: [paragraph],
          shading: index === 0 ? { fill: 'F0F0F0' } : undefined,
        });
      });
      return new TableRow({ children, tableHeader: index === 0 || undefined });
    }),
  });
}

function listOf({ children: items, ordered, start }: List, place: Place): (Paragraph | Table)[] {
  const level = Math.min(place.depth, LEVELS.length - 1);
  const reference = ordered ? `numbers-${place.starts.push(start ?? 1) - 1}` : 'bullets';
  return items.flatMap(({ children, checked }) => {
    const [first, ...rest] = children;
    const box = typeof checked === 'boolean' ? runsOf(checked ? '☑ ' : '☐ ', {}) : [];
    const lead = first?.type === 'paragraph' ? inline(first.children) : null;
    const marker = new Paragraph({
      children: [...box, ...(lead ?? [])],
      numbering: { reference, level },
      spacing: { after: 40 },
    });
    return [marker, ...blocks(lead ? rest : children, { ...place, depth: place.depth + 1 })];
  });
}

function blocks(nodes: RootContent[], place: Place): (Paragraph | Table)[] {
  const look: IParagraphOptions = {
    indent: { left: INDENT * place.depth + (place.quoted ? INDENT / 2 : 0) },
    ...(place.quoted && { border: { left: LINE } }),
  };
  return nodes.flatMap((node): (Paragraph | Table)[] => {
    switch (node.type) {
      case 'heading':
        return [
          new Paragraph({
            heading: `Heading${node.depth}`,
            keepNext: true,
            spacing: { before: 240, after: 100 },
            children: inline(node.children),
          }),
        ];
      case 'paragraph':
        return [new Paragraph({ ...look, children: inline(node.children) })];
      case 'code':
      case 'html':
        return [
          new Paragraph({ ...look, shading: { fill: 'F4F4F4' }, children: runsOf(node.value, MONOSPACE) }),
        ];
      case 'blockquote':
        return blocks(node.children, { ...place, quoted: true });
      case 'list':
        return listOf(node, place);
      case 'table':
        return [tableOf(node), new Paragraph({})];
      case 'thematicBreak':
        return [new Paragraph({ border: { bottom: LINE } })];
      case 'footnoteDefinition':
        return [
          new Paragraph({ children: runsOf(node.identifier, { superScript: true }) }),
          ...blocks(node.children, place),
        ];
      case 'definition':
        return [new Paragraph({ children: runsOf(`[${node.label ?? node.identifier}]: ${node.url}`, {}) })];
      default:
        return [];
    }
  });
}

/** A Word document from GitHub-flavoured Markdown. It fetches nothing, so an image is only its description. */
export async function markdownToDocx(markdown: string): Promise<Bytes> {
  const tree = fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  const starts: number[] = [];
  const children = blocks(tree.children, { depth: 0, quoted: false, starts });
  const config = [null, ...starts].map((start, index) => ({
    reference: start === null ? 'bullets' : `numbers-${index - 1}`,
    levels: LEVELS.map((level) => ({
      level,
      start: start ?? 1,
      format: start === null ? ('bullet' as const) : ('decimal' as const),
      text: start === null ? '•' : `%${level + 1}.`,
      style: { paragraph: { indent: { left: INDENT * (level + 1), hanging: 300 } } },
    })),
  }));
  const document = new Document({
    creator: 'Deskhand',
    styles: {
      default: { document: { run: { font: 'Calibri', size: 22 }, paragraph: { spacing: { after: 120 } } } },
    },
    numbering: { config },
    sections: [{ children }],
  });
  return new Uint8Array(await Packer.toArrayBuffer(document));
}
