import type { Element } from 'domhandler';
import { byAuthor, escapeText, markdownRun, marker, type Run } from '@/core/documents/inline';
import { equationOf } from '@/core/documents/office/equation';
import { describedAs, frameOf } from '@/core/documents/office/graphics';
import type { Part } from '@/core/documents/office/parts';
import { asDrawn } from '@/core/documents/office/symbols';
import { all, attribute, child, childrenOf, first, isOn, nameOf, textOf } from '@/core/documents/office/xml';
import { inherited, type Styles } from './styles';

/** A private character, which stands for a page break until the pages are numbered. */
export const BREAK = '\uF8F0';

const CHANGES: Record<string, string> = {
  ins: 'Inserted',
  del: 'Deleted',
  moveTo: 'Moved here',
  moveFrom: 'Moved away',
};
const SIGNS: Record<string, string> = { tab: '\t', ptab: '\t', cr: '\n', noBreakHyphen: '-' };

interface Field {
  code: string;
  /** Whether its code has ended, and what it shows has begun. */
  isShown: boolean;
  link?: string;
}

/** One stream of text: the body, a note, a header. */
export interface Story {
  part: Part;
  styles: Styles;
  /** The element that says where a page ends, if pages are counted here. */
  breaksAt?: 'lastRenderedPageBreak' | 'br';
  /** The fields that are open. One can span paragraphs. */
  fields: Field[];
  blocksOf: (parent: Element) => string;
  /** What stands in the text for a footnote, an endnote or a comment. */
  noteAt: (reference: Element) => string;
}

export interface Paragraph {
  story: Story;
  styles: Element[];
  /** Text boxes and charts that are anchored in it, and follow it. */
  attached: string[];
}

/** Of a tracked change: the marker that its text stands in. */
export function changeOf(element: Element): string | undefined {
  const what = CHANGES[nameOf(element)];
  return what && byAuthor(what, attribute(element, 'author'));
}

function linkIn(code: string): string | undefined {
  return /^\s*HYPERLINK\s+"([^"]+)"/.exec(code)?.[1];
}

/** A box to tick and a list to choose from keep their state in the field, and not in its text. */
function formValueOf(data: Element | undefined): string {
  const [box, list] = [child(data, 'checkBox'), child(data, 'ddList')];
  if (box) return isOn(child(box, 'checked') ?? child(box, 'default')) ? '☒' : '☐';
  const chosen = Number(attribute(child(list, 'result') ?? child(list, 'default')) ?? 0);
  return attribute(childrenOf(list, 'listEntry')[chosen]) ?? '';
}

function fieldEdge(edge: Element, { fields }: Story): string {
  const [kind, field] = [attribute(edge, 'fldCharType'), fields.at(-1)];
  if (kind === 'begin') fields.push({ code: '', isShown: false });
  if (kind === 'begin') return formValueOf(child(edge, 'ffData'));
  if (kind === 'separate' && field) Object.assign(field, { isShown: true, link: linkIn(field.code) });
  if (kind !== 'end' || !fields.pop() || !field || field.isShown) return '';
  // These draw something from their code alone.
  return /^\s*(EQ|MACROBUTTON|SYMBOL|GOTOBUTTON|LISTNUM|AUTONUM\w*|DISPLAYBARCODE)\b/i.test(field.code)
    ? `(Field: ${field.code.trim()})`
    : '';
}

/** The outermost text boxes and pictures in a drawing. */
function piecesOf(parent: Element): Element[] {
  return childrenOf(parent).flatMap((one) =>
    /^(txbxContent|pic|imagedata|textpath|graphicFrame)$/.test(nameOf(one)) ? one : piecesOf(one),
  );
}

function drawingOf(drawing: Element, { story, attached }: Paragraph): string {
  const { part } = story;
  const embedded = first(drawing, 'OLEObject');
  if (embedded) return marker('Embedded object', escapeText(attribute(embedded, 'ProgID') ?? ''));
  const [content] = childrenOf(first(drawing, 'graphicData'));
  const kind = content && nameOf(content);
  if (kind === 'pic') return describedAs('Image', drawing, part);
  const pieces = kind === 'chart' || kind === 'relIds' ? [drawing] : piecesOf(drawing);
  const before = attached.length;
  const inPlace = pieces.map((piece) => {
    const name = nameOf(piece);
    if (name === 'pic') return describedAs('Image', piece, part);
    if (name === 'imagedata')
      return marker('Image', escapeText(attribute(first(drawing, 'shape'), 'alt') ?? ''));
    if (name === 'textpath')
      return piece.attribs.string ? marker('Text box', escapeText(piece.attribs.string)) : '';
    const text = name === 'txbxContent' ? story.blocksOf(piece) : frameOf(piece, part);
    if (name !== 'txbxContent') attached.push(text);
    else if (text.includes('\n')) attached.push(marker('Text box'), text, marker('End of text box'));
    else if (text) attached.push(marker('Text box', text));
    return '';
  });
  return inPlace.some(Boolean) || attached.length > before
    ? inPlace.join('')
    : describedAs('Drawing', drawing, part);
}

function runOf(run: Element, paragraph: Paragraph): Run[] {
  const { story } = paragraph;
  const own = [run, ...story.styles(attribute(child(run, 'rPr', 'rStyle')))];
  // A heading is bold by its style, which needs no stars.
  const property = (name: string, holders = [...own, ...paragraph.styles]): Element | undefined =>
    inherited(holders, 'rPr', name);
  const position = attribute(property('vertAlign')) ?? '';
  // Text can also be raised or lowered by hand, in half points.
  const raise = Number(attribute(property('position', own))) || 0;
  const look = {
    bold: isOn(property('b', own)),
    italic: isOn(property('i', own)),
    struck: isOn(property('strike')) || isOn(property('dstrike')),
    script: position === 'superscript' || raise >= 6 ? 'super' : position === 'subscript' ? 'sub' : undefined,
    within: isOn(property('vanish')) ? 'Hidden' : undefined,
  } as const;
  return childrenOf(run).flatMap((node): Run[] => {
    const name = nameOf(node);
    const field = story.fields.at(-1);
    if (name === 'fldChar') return [{ text: fieldEdge(node, story) }];
    if (name === 'instrText' && field) field.code += textOf(node);
    if (story.fields.some(({ isShown }) => !isShown)) return [];
    const text = (value: string): Run[] => [{ ...look, text: value, link: field?.link }];
    if (name === story.breaksAt && (name !== 'br' || attribute(node, 'type') === 'page')) return text(BREAK);
    switch (name) {
      case 't':
      case 'delText':
        return text(asDrawn(textOf(node), attribute(property('rFonts'), 'ascii')));
      case 'br':
        return text('\n');
      case 'sym':
        return text(
          asDrawn(String.fromCharCode(parseInt(attribute(node, 'char') ?? '', 16)), attribute(node, 'font')),
        );
      case 'ruby':
        return [
          ...runsIn(child(node, 'rubyBase'), paragraph),
          { text: `(${all(child(node, 'rt'), 't').map(textOf).join('')})` },
        ];
      case 'footnoteReference':
      case 'endnoteReference':
      case 'commentReference':
        return [markdownRun(story.noteAt(node))];
      case 'drawing':
      case 'pict':
      case 'object':
        return [markdownRun(drawingOf(node, paragraph))];
      case 'contentPart':
        return [markdownRun(marker('Handwriting'))];
      default:
        return text(SIGNS[name] ?? '');
    }
  });
}

/** Whatever is not known is looked into, so that a wrapper of any kind loses no text. */
export function runsIn(parent: Element | undefined, paragraph: Paragraph): Run[] {
  return childrenOf(parent).flatMap((node): Run[] => {
    const name = nameOf(node);
    if (name === 'r') return runOf(node, paragraph);
    if (name === 'oMath')
      return [markdownRun(equationOf(node) + (parent?.name.endsWith('oMathPara') ? '\n' : ''))];
    if (name.endsWith('Pr')) return [];
    const url = name === 'hyperlink' ? paragraph.story.part.urlAt(node) : undefined;
    const anchor = attribute(node, 'anchor');
    const link = url ? url + (anchor ? `#${anchor}` : '') : linkIn(attribute(node, 'instr') ?? '');
    const within =
      changeOf(node) ?? (isOn(child(node, 'sdtPr', 'showingPlcHdr')) ? 'Not filled in' : undefined);
    return runsIn(node, paragraph).map((run) => ({
      ...run,
      link: run.link ?? link,
      within: run.within ?? within,
    }));
  });
}
