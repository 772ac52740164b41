import type { Element, ElementContent } from 'hast';
import { element, text, textIn, verbatim, within } from './hast';
import { MERGED_LEFT, MERGED_UP } from './table';

const BLOCK =
  /^(p|div|ul|ol|li|dl|dt|dd|h[1-6]|blockquote|pre|hr|br|figure|figcaption|section|center|table|caption|tr)$/;
const TABLE_PART = /^(table|caption|thead|tbody|tfoot|tr|td|th)$/;
/** A wider cell means "the whole row". Taken at its word, it would add that many cells to every row. */
const MAX_SPAN = 50;
/** A table inside a cell with more text than this is part of a page's layout. */
const MAX_DATA_LENGTH = 2000;

/** Null stands for the end of a line. */
function flatten(node: ElementContent): (ElementContent | null)[] {
  if (node.type !== 'element') return [node];
  const { tagName, properties } = node;
  if (tagName === 'pre')
    return textIn(node)
      .split('\n')
      .flatMap((line) => [null, element('code', [text(line)])]);
  if (!BLOCK.test(tagName) && !TABLE_PART.test(tagName))
    return [{ ...node, children: node.children.flatMap(flatten).map((child) => child ?? verbatim('<br>')) }];
  const children = node.children.flatMap(flatten);
  if (/^t[dh]$/.test(tagName)) return [text(' '), ...children, text(' |')];
  if (tagName !== 'li') return [null, ...children, null];
  return [
    null,
    text(String(properties.dataLabel ?? '• ')),
    ...children.slice(children.findIndex(isSeen)),
    null,
  ];
}

const isSeen = (node: ElementContent | null): boolean =>
  node !== null && (node.type === 'element' || textIn(node).trim() !== '');

function onOneLine(children: ElementContent[]): ElementContent[] {
  const line: ElementContent[] = [];
  let [hasBegun, hasEnded] = [false, false];
  for (const node of children.flatMap(flatten)) {
    if (!node) hasEnded = hasBegun;
    else if (isSeen(node)) {
      line.push(...(hasEnded ? [verbatim('<br>')] : []), node);
      [hasBegun, hasEnded] = [true, false];
    } else if (!hasEnded) line.push(node);
  }
  return line;
}

function asBlocks(node: Element): Element {
  const children = node.children.map((child) =>
    child.type === 'element' && child.tagName !== 'table' && TABLE_PART.test(child.tagName)
      ? asBlocks(child)
      : child,
  );
  return element('div', children);
}

/** Every place of the table gets a cell of its own. */
function gridOf(rows: Element[][], widest: number): Element[] {
  const grid: Element[][] = rows.map(() => []);
  rows.forEach((cells, top) => {
    let left = 0;
    for (const { tagName, properties, children } of cells) {
      while (grid[top]?.[left]) left++;
      const across = Number(properties.colSpan) > MAX_SPAN ? widest - left : Number(properties.colSpan);
      const down = properties.rowSpan === 0 ? Infinity : Number(properties.rowSpan) || 1;
      grid.slice(top, top + down).forEach((row, below) => {
        for (let beside = 0; beside < Math.max(across || 1, 1); beside++)
          row[left + beside] = element(
            tagName,
            below + beside === 0 ? onOneLine(children) : [text(below > 0 ? MERGED_UP : MERGED_LEFT)],
          );
      });
    }
  });
  // The first row is the header, which a Markdown table must have.
  return grid.map((row, at) =>
    element(
      'tr',
      Array.from(row, (cell) => element(at === 0 ? 'th' : 'td', cell?.children ?? [])),
    ),
  );
}

/** A Markdown table has no caption and no merged cells, and each cell is one line. */
export function tidyTable(table: Element): Element[] {
  const rows = within(table, /^tr$/).map((row) => within(row, /^t[dh]$/));
  const widest = rows.reduce((most, cells) => Math.max(most, cells.length), 0);
  const isLayout =
    within(table, /^table$/).length > 0 &&
    (rows.length === 1 ||
      widest === 1 ||
      rows.flat().some((cell) => textIn(cell).replace(/\s+/g, ' ').length > MAX_DATA_LENGTH));
  // Such a table only lays out the page, and what it holds keeps its own form.
  if (isLayout || rows.flat().length <= 1) return [asBlocks(table)];
  const captions = within(table, /^(caption|tr)$/).filter(({ tagName }) => tagName === 'caption');
  return [...captions.map(({ children }) => element('p', children)), element('table', gridOf(rows, widest))];
}
