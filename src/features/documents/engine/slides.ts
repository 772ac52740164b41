import PptxGenJS from 'pptxgenjs';
import type { Bytes } from '@/base/entries';
import type { Deck } from './inputs';

const THEMES = {
  light: {
    paper: 'FFFFFF',
    ink: '1C1D22',
    accent: '4B55C9',
    onAccent: 'FFFFFF',
    line: 'D5D7E0',
    font: 'Calibri',
  },
  dark: {
    paper: '17181C',
    ink: 'E7E8EC',
    accent: '9BA3FF',
    onAccent: '14162E',
    line: '41444F',
    font: 'Calibri',
  },
  warm: {
    paper: 'FDF8F0',
    ink: '33261A',
    accent: 'B4500F',
    onAccent: 'FFFFFF',
    line: 'E3D3BC',
    font: 'Georgia',
  },
  forest: {
    paper: 'F5FAF6',
    ink: '16281D',
    accent: '1C6B45',
    onAccent: 'FFFFFF',
    line: 'C3D9CA',
    font: 'Calibri',
  },
};
type Theme = (typeof THEMES)[keyof typeof THEMES];

/** In inches, on a slide of 13.33 by 7.5. */
const COLUMN = { x: 0.8, w: 11.7 };
const BODY = { y: 1.6, h: 5.2 };
/** What the body holds: characters in a line, and lines. */
const BULLET_ROOM = { width: 80, lines: 10 };
const TABLE_ROOM = { width: 110, lines: 11 };

function linesIn(text: string, width: number): number {
  return text
    .split('\n')
    .reduce((sum, line) => sum + (Math.ceil(line.replace(/[\u2E80-\uFFEF]/g, '..').length / width) || 1), 0);
}

/** What does not fit goes on to another slide, instead of off the edge. */
function paginate<Item>(items: Item[], room: number, sizeOf: (item: Item) => number): Item[][] {
  const pages: Item[][] = [];
  let left = 0;
  for (const item of items) {
    if (sizeOf(item) > left) {
      pages.push([]);
      left = room;
    }
    pages.at(-1)?.push(item);
    left -= sizeOf(item);
  }
  return pages;
}

function defineLayouts(deck: PptxGenJS, { paper, ink, accent, onAccent }: Theme): void {
  const slot = (
    name: string,
    type: 'title' | 'body',
    options: object,
  ): { placeholder: { options: PptxGenJS.PlaceholderProps; text: string } } => ({
    placeholder: { options: { name, type, ...COLUMN, align: 'left', margin: 0, ...options }, text: '' },
  });
  const heading = slot('title', 'title', {
    y: 0.45,
    h: 0.95,
    fontSize: 28,
    bold: true,
    color: accent,
    valign: 'middle',
  });
  const page = { background: { color: paper }, slideNumber: { x: 12.3, y: 6.95, fontSize: 11, color: ink } };
  const stripe = { rect: { x: 0, y: 0, w: 0.18, h: 7.5, fill: { color: accent } } };
  const big = slot('title', 'title', {
    y: 1.8,
    h: 2.2,
    fontSize: 42,
    bold: true,
    color: onAccent,
    valign: 'bottom',
  });
  deck.defineSlideMaster({
    title: 'Cover',
    background: { color: accent },
    objects: [big, slot('body', 'body', { y: 4.2, h: 1.5, fontSize: 20, color: onAccent, valign: 'top' })],
  });
  deck.defineSlideMaster({ title: 'Section', background: { color: accent }, objects: [big] });
  deck.defineSlideMaster({ title: 'Table', ...page, objects: [stripe, heading] });
  deck.defineSlideMaster({
    title: 'Points',
    ...page,
    objects: [stripe, heading, slot('body', 'body', { ...BODY, fontSize: 20, color: ink, valign: 'top' })],
  });
}

export async function makeSlides({ title, subtitle, theme: themeName, slides }: Deck): Promise<Bytes> {
  const theme = THEMES[themeName];
  const deck = new PptxGenJS();
  Object.assign(deck, {
    layout: 'LAYOUT_WIDE',
    title,
    author: '',
    company: '',
    subject: '',
    theme: { headFontFace: theme.font, bodyFontFace: theme.font },
  });
  defineLayouts(deck, theme);
  const add = (masterName: string, heading: string): PptxGenJS.Slide =>
    deck.addSlide({ masterName }).addText(heading, { placeholder: 'title' });

  if (subtitle) add('Cover', title).addText(subtitle, { placeholder: 'body' });
  else add('Section', title);
  for (const { title: heading, bullets = [], table = [], notes } of slides) {
    const made = paginate(bullets, BULLET_ROOM.lines, (text) => linesIn(text, BULLET_ROOM.width)).map(
      (points) =>
        add('Points', heading).addText(
          points.map((text) => ({
            text: text.trim().replace(/^[-*•] /, ''),
            options: {
              bullet: true,
              breakLine: true,
              paraSpaceAfter: 10,
              ...(/^( {2}|\t)/.test(text) && { indentLevel: 1, fontSize: 18 }),
            },
          })),
          { placeholder: 'body' },
        ),
    );
    const width = Math.max(...table.map((row) => row.length));
    const [header, ...rows] = table.map((row) =>
      Array.from({ length: width }, (_, column) => String(row[column] ?? '')),
    );
    const heightOf = (row: string[]): number =>
      Math.max(...row.map((text) => linesIn(text, TABLE_ROOM.width / width)));
    for (const part of rows.length > 0 ? paginate(rows, TABLE_ROOM.lines, heightOf) : header ? [[]] : []) {
      const head = (header ?? []).map((text) => ({
        text,
        options: { bold: true, color: theme.onAccent, fill: { color: theme.accent } },
      }));
      const cells = [head, ...part.map((row) => row.map((text) => ({ text })))];
      made.push(
        add('Table', heading).addTable(cells, {
          ...COLUMN,
          y: BODY.y,
          rowH: 0.42,
          fontSize: 15,
          valign: 'middle',
          color: theme.ink,
          border: { pt: 0.75, color: theme.line },
        }),
      );
    }
    const first = made[0] ?? add('Section', heading);
    if (notes) first.addNotes(notes);
  }
  return new Uint8Array((await deck.write({ outputType: 'arraybuffer', compression: true })) as ArrayBuffer);
}
