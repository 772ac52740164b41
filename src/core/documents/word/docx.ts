import type { Element } from 'domhandler';
import type { DocumentFile } from '@/core/documents/formats';
import { byAuthor, marker } from '@/core/documents/inline';
import { formatNumber, joinBlocks } from '@/core/documents/lists';
import { mainPart, type Part } from '@/core/documents/office/parts';
import { all, attribute, child, childrenOf, first, isOn, isTrue, nameOf } from '@/core/documents/office/xml';
import { blocksOf } from './blocks';
import { numberingOf } from './numbering';
import { BREAK, type Story } from './runs';
import { stylesOf } from './styles';

/** A marker goes between blocks: before one that starts with the break, and otherwise after it. */
function numberPages(markdown: string): string {
  let page = 1;
  const blocks = markdown.split('\n\n').flatMap((block) => {
    const breaks = block.split(BREAK).length - 1;
    if (breaks === 0) return [block];
    const heading = `## Page ${(page += breaks)}`;
    const text = block.replace(/(\*+)\uF8F0\1|\uF8F0/g, '');
    return /^[#*>|\s\d.-]*\uF8F0/.test(block) ? [heading, text] : [text, heading];
  });
  return [...(page > 1 ? ['## Page 1'] : []), ...blocks].filter((block) => /[^#\s]/.test(block)).join('\n\n');
}

/** The headers or footers that some page shows. */
function marginsOf(main: Part, name: string): Part[] {
  const hasEven = isOn(first(main.related('settings')[0]?.root, 'evenAndOddHeaders'));
  const hasFirst = all(main.root, 'titlePg').some(isOn);
  return all(main.root, name)
    .filter((one) => ({ even: hasEven, first: hasFirst })[attribute(one, 'type') ?? ''] ?? true)
    .flatMap((one) => main.partAt(one) ?? []);
}

export function docxToMarkdown(file: DocumentFile): string {
  const main = mainPart(file);
  const body = child(main.root, 'document', 'body');
  if (!body) throw new Error('it holds no Word document');
  const styles = stylesOf(main.related('styles')[0]?.root);
  const numbering = numberingOf(main.related('numbering')[0]?.root);
  const notes = new Map(
    ['footnotes', 'endnotes', 'comments']
      .flatMap((type) => main.related(type))
      .flatMap((part) =>
        childrenOf(childrenOf(part.root)[0]).map(
          (note) => [`${nameOf(note)} ${attribute(note, 'id')}`, { part, note }] as const,
        ),
      ),
  );
  const definitions: string[] = [];
  const counts: Record<string, number> = {};

  function read(part: Part, parent: Element | undefined, breaksAt?: Story['breaksAt']): string {
    const story: Story = { part, styles, breaksAt, fields: [], noteAt, blocksOf: (box) => read(part, box) };
    return joinBlocks(blocksOf(parent, story, numbering));
  }

  function noteAt(reference: Element): string {
    const kind = nameOf(reference).replace('Reference', '');
    const key = `${kind} ${attribute(reference, 'id')}` as const;
    const found = notes.get(key);
    // Taken out, so that a note which refers to itself ends.
    if (!found || !notes.delete(key)) return '';
    const text = read(found.part, found.note).trim();
    if (kind === 'comment') return ` ${marker(byAuthor('Comment', attribute(found.note, 'author')), text)}`;
    // A note with a sign of its own, such as a star, takes no number.
    if (isTrue(attribute(reference, 'customMarkFollows'))) return marker('Note', text);
    const setting = (name: string): string | undefined => attribute(child(body, 'sectPr', `${kind}Pr`, name));
    const number = (counts[kind] = (counts[kind] ?? Number(setting('numStart') ?? 1) - 1) + 1);
    const label = `[^${formatNumber(number, kind === 'endnote' ? 'lowerRoman' : 'decimal')}]`;
    definitions.push(`${label}: ${text.replaceAll('\n', '\n    ')}`);
    return label;
  }

  const margins = (what: string, name: string): Set<string> =>
    new Set(
      marginsOf(main, name)
        .map((part) => read(part, childrenOf(part.root)[0]))
        .filter(Boolean)
        .map((text) => marker(what, text.replace(/^(\| --- )+\|$/gm, ''))),
    );
  // Word notes where its pages broke. Other programs leave only the breaks that the author typed.
  const pages = numberPages(
    read(main, body, first(body, 'lastRenderedPageBreak') ? 'lastRenderedPageBreak' : 'br'),
  );
  return [
    ...margins('Header', 'headerReference'),
    pages,
    ...margins('Footer', 'footerReference'),
    ...definitions,
  ]
    .filter(Boolean)
    .join('\n\n');
}
