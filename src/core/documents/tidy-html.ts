import type { Element, ElementContent, Root } from 'hast';

const EMPHASIS = /^(b|strong|i|em|u|mark|s|del|strike)$/;
const BLOCK = /^(p|div|ul|ol|li|dl|dt|dd|h[1-6]|blockquote|pre|hr|br|figure|figcaption|section|center)$/;
const TABLE_PART = /^(table|caption|thead|tbody|tfoot|tr|td|th)$/;
/** A wider cell means "the whole row". Taken at its word, it would add that many cells to every row. */
const MAX_SPAN = 50;

type Parent = Root | Element;

const text = (value: string): ElementContent => ({ type: 'text', value });
const renamed = (element: Element, tagName: string): Element => ({ ...element, tagName });

function within(parent: Parent, name: RegExp): Element[] {
  return parent.children.flatMap((child) =>
    child.type !== 'element' ? [] : name.test(child.tagName) ? [child] : within(child, name),
  );
}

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
function tidyEmphasis(element: Element): ElementContent[] {
  const [before, after] = [takeSpace(element, 0), takeSpace(element, -1)];
  const isEmpty = element.children.every((child) => child.type === 'text' && !child.value);
  return [text(before), ...(isEmpty ? [] : [element]), text(after)].filter(
    (node) => node.type !== 'text' || node.value,
  );
}

function onOneLine(node: ElementContent): ElementContent[] {
  if (node.type !== 'element') return [node];
  const children = node.children.flatMap(onOneLine);
  if (!BLOCK.test(node.tagName)) return [{ ...node, children }];
  return [text(node.tagName === 'li' ? ' • ' : ' '), ...children, text(' ')];
}

function asBlocks(element: Element): Element {
  const children = element.children.map((child) =>
    child.type === 'element' && child.tagName !== 'table' && TABLE_PART.test(child.tagName)
      ? asBlocks(child)
      : child,
  );
  return { ...element, tagName: 'div', children };
}

/** A Markdown table has no caption, and each cell is one line. */
function tidyTable(table: Element): Element[] {
  const rows = within(table, /^tr$/).map((row) => within(row, /^t[dh]$/));
  const widest = rows.reduce((most, cells) => Math.max(most, cells.length), 0);
  // Such a table only lays out the page, and what it holds keeps its own form.
  if (within(table, /^table$/).length > 0 || rows.flat().length <= 1) return [asBlocks(table)];
  for (const cell of rows.flat()) {
    cell.children = cell.children.flatMap(onOneLine);
    if (Number(cell.properties.colSpan) > MAX_SPAN) cell.properties.colSpan = widest;
  }
  return [...within(table, /^caption$/).map((caption) => renamed(caption, 'p')), table];
}

function tidyElement(element: Element): ElementContent[] {
  const { tagName } = element;
  if (tagName === 'table') return tidyTable(element);
  if (tagName === 'menu') return [renamed(element, 'ul')];
  // A formula reads best as its TeX source, where the page has that.
  if (tagName === 'math') return [renamed(within(element, /^annotation$/)[0] ?? element, 'span')];
  return EMPHASIS.test(tagName) ? tidyEmphasis(element) : [element];
}

/** Reshapes what Markdown cannot say as HTML says it, and what would otherwise be dropped or garbled. */
export function tidyHtml(parent: Parent): void {
  parent.children = parent.children.flatMap((child) => {
    if (child.type !== 'element') return child.type === 'doctype' ? [] : [child];
    tidyHtml(child);
    return tidyElement(child);
  });
}
