import PptxGenJS from 'pptxgenjs';
import type { Bytes } from '@/base/entries';
import { cannotPlace, columnShares, isFigureColumn, type Pictures } from '@/core/documents/making/figures';
import type { Deck } from './inputs';
import { placeChart, placePicture, type Box } from './slide-figures';
import { linesIn, plainText, runsOf } from './slide-text';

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
/** The width of the points beside a figure. */
const BESIDE = 4.4;
/** What the body holds: characters in a line, and lines. */
const BULLET_ROOM = { width: 80, lines: 10 };
const TABLE_ROOM = { width: 110, lines: 11 };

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
  deck.defineSlideMaster({ title: 'Title only', ...page, objects: [stripe, heading] });
  for (const [title, w] of [
    ['Points', COLUMN.w],
    ['Points and figure', BESIDE],
  ] as const) {
    const body = slot('body', 'body', { ...BODY, w, fontSize: 20, color: ink, valign: 'top' });
    deck.defineSlideMaster({ title, ...page, objects: [stripe, heading, body] });
  }
}

type Outline = Deck['slides'][number];
type AddSlide = (layout: string) => PptxGenJS.Slide;

function addPoints(slide: PptxGenJS.Slide, points: string[]): PptxGenJS.Slide {
  const runs = points.flatMap((text) => {
    const isSubPoint = /^( {2}|\t)/.test(text);
    const own = runsOf(text.trim().replace(/^[-*•] /, ''), isSubPoint ? { fontSize: 18 } : {});
    Object.assign(own[0]?.options ?? {}, {
      bullet: true,
      paraSpaceAfter: 10,
      indentLevel: Number(isSubPoint),
    });
    Object.assign(own.at(-1)?.options ?? {}, { breakLine: true });
    return own;
  });
  return slide.addText(runs, { placeholder: 'body' });
}

function addTable(add: AddSlide, table: NonNullable<Outline['table']>, theme: Theme): PptxGenJS.Slide[] {
  const width = Math.max(...table.map((row) => row.length));
  const all = table.map((row) => Array.from({ length: width }, (_, column) => String(row[column] ?? '')));
  const [header = [], ...rows] = all;
  const texts = all.map((row) => row.map(plainText));
  const shares = columnShares(texts);
  const heightOf = (row: string[]): number =>
    Math.max(...row.map((text, column) => linesIn(text, TABLE_ROOM.width * (shares[column] ?? 1))));
  const cellsOf = (row: string[], options: PptxGenJS.TableCellProps): PptxGenJS.TableCell[] =>
    row.map((text, column) => ({
      text: runsOf(text) as PptxGenJS.TableCell[],
      options: { ...options, align: isFigureColumn(texts, column) ? 'right' : 'left' },
    }));
  const room = TABLE_ROOM.lines + 1 - heightOf(header);
  const tall = rows.find((row) => heightOf(row) > room * 1.5);
  if (tall)
    throw cannotPlace(`The row "${tall.join(' | ').slice(0, 80)}"`, 'it is taller than a slide. Shorten it.');
  return (rows.length > 0 ? paginate(rows, room, heightOf) : [[]]).map((part) => {
    const head = cellsOf(header, { bold: true, color: theme.onAccent, fill: { color: theme.accent } });
    return add('Title only').addTable([head, ...part.map((row) => cellsOf(row, {}))], {
      ...COLUMN,
      y: BODY.y,
      colW: shares.map((share) => share * COLUMN.w),
      rowH: 0.42,
      fontSize: 15,
      valign: 'middle',
      color: theme.ink,
      border: { pt: 0.75, color: theme.line },
    });
  });
}

/** The points stand beside the first figure if they fit there. All else gets a slide of its own, under the same title. */
async function addOutline(
  add: AddSlide,
  outline: Outline,
  theme: Theme,
  pictures: Pictures,
): Promise<PptxGenJS.Slide[]> {
  const { title, bullets = [], table, image, mermaid, chart } = outline;
  const drawn = [
    ...(image ? [await pictures.ofFile(image)] : []),
    ...(mermaid ? [await pictures.ofMermaid(mermaid)] : []),
  ];
  const figures: ((slide: PptxGenJS.Slide, box: Box) => void)[] = drawn.map(
    (picture) => (slide, box) => placePicture(slide, picture, plainText(title), box),
  );
  if (chart) figures.unshift((slide, box) => placeChart(slide, chart, theme, box));
  const linesBeside = bullets.reduce(
    (sum, text) => sum + linesIn(text, (BULLET_ROOM.width * BESIDE) / COLUMN.w - 2),
    0,
  );
  const areBeside = figures.length > 0 && bullets.length > 0 && linesBeside <= BULLET_ROOM.lines + 1;
  const pages = areBeside
    ? []
    : paginate(bullets, BULLET_ROOM.lines, (text) => linesIn(text, BULLET_ROOM.width));
  const made = pages.map((points) => addPoints(add('Points'), points));
  for (const [index, place] of figures.entries()) {
    const taken = areBeside && index === 0 ? BESIDE + 0.3 : 0;
    const slide = taken ? addPoints(add('Points and figure'), bullets) : add('Title only');
    place(slide, { ...BODY, x: COLUMN.x + taken, w: COLUMN.w - taken });
    made.push(slide);
  }
  return table ? [...made, ...addTable(add, table, theme)] : made;
}

export async function makeSlides(
  { title, subtitle, theme: themeName, slides }: Deck,
  pictures: Pictures,
): Promise<{ bytes: Bytes; remarks: string[] }> {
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
    deck.addSlide({ masterName }).addText(runsOf(heading), { placeholder: 'title' });

  if (subtitle) add('Cover', title).addText(runsOf(subtitle), { placeholder: 'body' });
  else add('Section', title);
  const remarks: string[] = [];
  for (const outline of slides) {
    const made = await addOutline((layout) => add(layout, outline.title), outline, theme, pictures);
    if (made.length > 1) remarks.push(`"${outline.title}" took ${made.length} slides.`);
    const first = made[0] ?? add('Section', outline.title);
    if (outline.notes) first.addNotes(outline.notes);
  }
  const bytes = new Uint8Array(
    (await deck.write({ outputType: 'arraybuffer', compression: true })) as ArrayBuffer,
  );
  return { bytes, remarks };
}
