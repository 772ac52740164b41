import type { Element, ElementContent, Root } from 'hast';
import { toHtml } from 'hast-util-to-html';
import { MathMLToLaTeX } from 'mathml-to-latex';
import { element, text, textIn, verbatim, within, type Parent } from './hast';
import { marker, scripted, type Script } from './inline';
import { formatNumber } from './lists';
import { tidyTable } from './tidy-table';

const EMPHASIS = /^(b|strong|i|em|u|mark|s|del|strike)$/;
const LIST_TYPES: Record<string, string> = {
  a: 'lowerLetter',
  A: 'upperLetter',
  i: 'lowerRoman',
  I: 'upperRoman',
  'lower-alpha': 'lowerLetter',
  'lower-latin': 'lowerLetter',
  'upper-alpha': 'upperLetter',
  'upper-latin': 'upperLetter',
  'lower-roman': 'lowerRoman',
  'upper-roman': 'upperRoman',
};
const UNREAD: Record<string, string> = {
  svg: 'Image',
  canvas: 'Drawing',
  iframe: 'Embedded page',
  object: 'Embedded object',
  embed: 'Embedded object',
  meter: 'Gauge',
  progress: 'Progress',
};

const styleOf = ({ properties }: Element, name: string): string =>
  new RegExp(`(?:^|[;\\s])${name}[\\w-]*\\s*:\\s*([\\w -]+)`, 'i')
    .exec(String(properties.style ?? ''))?.[1]
    ?.trim() ?? '';

/** Removes the white space at one end of an element, and returns it. */
function takeSpace({ children }: Element, end: 0 | -1): string {
  const child = children.at(end);
  if (child?.type === 'element') return takeSpace(child, end);
  if (child?.type !== 'text') return '';
  const { value } = child;
  child.value = end === 0 ? value.trimStart() : value.trimEnd();
  return end === 0 ? value.slice(0, value.length - child.value.length) : value.slice(child.value.length);
}

/** Markdown's emphasis cannot be empty, nor start or end with a space. */
function tidyEmphasis(node: Element): ElementContent[] {
  const [before, after] = [takeSpace(node, 0), takeSpace(node, -1)];
  const isEmpty = node.children.every((child) => child.type === 'text' && !child.value);
  return [text(before), ...(isEmpty ? [] : [node]), text(after)].filter(
    (one) => one.type !== 'text' || one.value,
  );
}

function tidyScript(node: Element, script: Script): ElementContent[] {
  if (within(node, /^(a|img)$/).length === 0)
    return [verbatim(scripted(textIn(node).replace(/\s+/g, ' '), script))];
  return [verbatim(script === 'super' ? '^(' : '_('), ...node.children, verbatim(')')];
}

/** Each item learns its number. Where Markdown would count otherwise, the numbers become text after a bullet. */
function tidyNumbers(list: Element): Element {
  const { start, reversed, type } = list.properties;
  const items = within(list, /^(li|ol|ul)$/).filter(({ tagName }) => tagName === 'li');
  const format = LIST_TYPES[styleOf(list, 'list-style')] ?? LIST_TYPES[String(type)];
  const isPlain = !format && !reversed && items.every(({ properties }) => properties.value === undefined);
  let next = Number(start ?? (reversed ? items.length : 1));
  for (const item of items) {
    const number = Number(item.properties.value ?? next);
    next = number + (reversed ? -1 : 1);
    const label = `${formatNumber(number, format)}${isPlain || format ? '.' : ':'} `;
    item.properties.dataLabel = isPlain ? label : '';
    const lead = item.children.find((child) => child.type === 'element' || textIn(child).trim());
    if (!isPlain)
      (lead?.type === 'element' && lead.tagName === 'p' ? lead : item).children.unshift(verbatim(label));
  }
  return isPlain ? list : { ...list, tagName: 'ul' };
}

function formulaOf(math: Element): ElementContent {
  const source = within(math, /^annotation$/).find(({ properties }) =>
    /tex|^$/i.test(String(properties.encoding ?? '')),
  );
  const tex = source ? textIn(source) : MathMLToLaTeX.convert(toHtml(math));
  return verbatim(`\\(${tex.replace(/\s+/g, ' ').trim()}\\)`);
}

function unreadOf(node: Element, what: string): ElementContent[] {
  const { ariaHidden, ariaLabel, title, src, data, value, max } = node.properties;
  const words =
    node.tagName === 'svg' ? within(node, /^(title|desc|text|foreignObject)$/).map(textIn) : [textIn(node)];
  if (ariaHidden === 'true' && !words.join('').trim()) return [];
  const address = String(src ?? data ?? '').replace(/^data:.*/s, '');
  const about = [ariaLabel ?? title, ...words, address, value, max && `of ${String(max)}`];
  return [
    text(
      marker(
        what,
        about
          .filter((one) => one !== undefined)
          .join(' ')
          .replace(/\s+/g, ' '),
      ),
    ),
  ];
}

function tidyElement(node: Element): ElementContent[] {
  const { tagName, properties, children } = node;
  const position = styleOf(node, 'vertical-align');
  if (tagName === 'sup' || (tagName === 'span' && position === 'super')) return tidyScript(node, 'super');
  if (tagName === 'sub' || (tagName === 'span' && position === 'sub')) return tidyScript(node, 'sub');
  if (Object.hasOwn(UNREAD, tagName)) return unreadOf(node, UNREAD[tagName] ?? '');
  if (styleOf(node, 'text-decoration').includes('line-through'))
    return [{ ...node, children: tidyEmphasis(element('del', children)) }];
  // A typeset formula has its source beside it, which is read instead.
  if (String(properties.className) === 'katex-html') return [];
  switch (tagName) {
    case 'table':
      return tidyTable(node);
    case 'menu':
      return [element('ul', children)];
    case 'ol':
      return [tidyNumbers(node)];
    case 'math':
      return [formulaOf(node)];
    case 'script':
      return String(properties.type).startsWith('math/tex') ? [verbatim(`\\(${textIn(node).trim()}\\)`)] : [];
    case 'rp':
      return [];
    case 'rt':
      return [text(`(${textIn(node)})`)];
    case 'input':
      return /^(checkbox|radio)$/i.test(String(properties.type))
        ? [text(properties.checked ? '☒ ' : '☐ ')]
        : [node];
    case 'button':
    case 'select':
      return [text(' '), node, text(' ')];
    case 'dialog':
    case 'legend':
    case 'summary':
      return [element('div', children)];
    default:
      return EMPHASIS.test(tagName) ? tidyEmphasis(node) : [node];
  }
}

/** Reshapes what Markdown cannot say as HTML says it, and what would otherwise be dropped or garbled. */
export function tidyHtml(parent: Parent): void {
  (parent as Root).children = parent.children.flatMap((child) => {
    if (child.type !== 'element') return child.type === 'doctype' ? [] : [child];
    tidyHtml(child);
    return tidyElement(child);
  });
}
