import type { Element } from 'domhandler';
import type { DocumentFile } from '@/core/documents/formats';
import { byAuthor, escapeText, marker } from '@/core/documents/inline';
import { drawingText } from './drawing-text';
import { shapesOf } from './graphics';
import { mainPart, type Part } from './parts';
import { all, attribute, child, childrenOf, first, isTrue, textOf } from './xml';

const TITLES = ['title', 'ctrTitle'];
const FOOTERS: Record<string, string> = { dt: 'Date', ftr: 'Footer', hdr: 'Header' };

interface Deck {
  authors: Map<string | undefined, string | undefined>;
  /** Layouts and masters, each parsed once. What they show is told at the first slide that shows it. */
  templates: Map<string, Part>;
  told: Set<string>;
}

/** A placeholder with no type is the slide's body. */
function roleOf(shape: Element): string {
  const placeholder = first(shape, 'ph');
  return placeholder ? (placeholder.attribs.type ?? 'body') : 'text';
}

function templateOf(part: Part | undefined, type: string, { templates }: Deck): Part | undefined {
  const [found] = part?.related(type) ?? [];
  if (found && !templates.has(found.path)) templates.set(found.path, found);
  return found && templates.get(found.path);
}

/** A placeholder takes its bullets and numbers from its twin in the layout, and then from the master. */
function listStylesOf(shape: Element, layout?: Part, master?: Part): (Element | undefined)[] {
  const placeholder = first(shape, 'ph');
  if (!placeholder) return [];
  const twin = all(layout?.root, 'sp').find(
    (one) => first(one, 'ph') && attribute(first(one, 'ph'), 'idx') === placeholder.attribs.idx,
  );
  const isBody = /^(body|obj|subTitle)$/.test(roleOf(shape));
  return [child(twin, 'txBody', 'lstStyle'), isBody ? first(master?.root, 'bodyStyle') : undefined];
}

function commentsOf(slide: Part, { authors }: Deck): string[] {
  return slide.related('comments').flatMap((part) =>
    all(part.root, 'cm')
      .flatMap((comment) => [comment, ...all(comment, 'reply')])
      .map((comment) =>
        marker(
          byAuthor('Comment', authors.get(comment.attribs.authorId)),
          escapeText(textOf(child(comment, 'text'))) || drawingText(child(comment, 'txBody'), part),
        ),
      ),
  );
}

/** The words and pictures that a slide shows without holding them. */
function backdropOf(chain: (Part | undefined)[], { told }: Deck): string[] {
  const end = chain.findIndex((part) => !isTrue(attribute(childrenOf(part?.root)[0], 'showMasterSp') ?? '1'));
  return chain.slice(1, end < 0 ? undefined : end + 1).flatMap((part) => {
    if (!part || told.has(part.path)) return [];
    told.add(part.path);
    const textOfShape = (shape: Element): string =>
      first(shape, 'ph') ? '' : drawingText(child(shape, 'txBody'), part);
    return shapesOf(first(part.root, 'spTree'), part, textOfShape)
      .filter((text) => !text.startsWith('(Shapes without text'))
      .map((text) => marker('On every slide of this layout', text));
  });
}

function slideOf(slide: Part, number: number, deck: Deck): string {
  const layout = templateOf(slide, 'slideLayout', deck);
  const master = templateOf(layout, 'slideMaster', deck);
  const titles: string[] = [];
  const shapes = shapesOf(first(slide.root, 'spTree'), slide, (shape) => {
    const role = roleOf(shape);
    const text = drawingText(child(shape, 'txBody'), slide, listStylesOf(shape, layout, master));
    if (TITLES.includes(role)) titles.push(text.replace(/\s+/g, ' ').replace(/^\*\*([^*]+)\*\*$/, '$1'));
    if (TITLES.includes(role) || role === 'sldNum') return '';
    return text && FOOTERS[role] ? marker(FOOTERS[role], text) : text;
  });
  const notes = slide
    .related('notesSlide')
    .flatMap((part) =>
      all(part.root, 'sp')
        .filter((shape) => ['body', 'text'].includes(roleOf(shape)))
        .map((shape) => drawingText(child(shape, 'txBody'), part)),
    )
    .join('\n\n')
    .trim();
  const isHidden = !isTrue(attribute(childrenOf(slide.root)[0], 'show') ?? '1');
  const title = titles.join(' ').trim();
  return [
    `## Slide ${number}${isHidden ? ' (hidden)' : ''}${title && `: ${title}`}`,
    first(first(slide.root, 'bg'), 'blip') && marker('Background image'),
    ...shapes,
    ...backdropOf([slide, layout, master], deck),
    ...commentsOf(slide, deck),
    notes && `Notes: ${notes}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function pptxToMarkdown(file: DocumentFile): string {
  const main = mainPart(file);
  const presentation = child(main.root, 'presentation');
  if (!presentation) throw new Error('it holds no slides');
  const authors = [...main.related('commentAuthors'), ...main.related('authors')]
    .flatMap(({ root }) => childrenOf(childrenOf(root)[0]))
    .map(({ attribs }) => [attribs.id, attribs.name] as const);
  const deck: Deck = { authors: new Map(authors), templates: new Map(), told: new Set() };
  const slides = childrenOf(child(presentation, 'sldIdLst')).map((entry, index) => {
    const slide = main.partAt(entry);
    if (!slide) throw new Error(`slide ${index + 1} is missing`);
    return slideOf(slide, index + 1, deck);
  });
  return slides.join('\n\n') || marker('No slides');
}
