import type { Element } from 'domhandler';
import { escapeLineStarts, marker, runsToMarkdown } from '@/core/documents/inline';
import { joinBlocks, type Block } from '@/core/documents/lists';
import { attribute, child, childrenOf, nameOf } from '@/core/documents/office/xml';
import { gridTable, MERGED_LEFT, MERGED_UP } from '@/core/documents/table';
import type { Numbering } from './numbering';
import { BREAK, changeOf, runsIn, type Paragraph, type Story } from './runs';
import { inherited } from './styles';

/** Word's own limit. */
const MAX_COLUMNS = 63;

function headingLevelOf(holders: Element[], styleName: string): number {
  if (styleName === 'title') return 1;
  const outline = Number(attribute(inherited(holders, 'pPr', 'outlineLvl')) ?? 9);
  return Math.min(Number(/^heading (\d)$/.exec(styleName)?.[1] ?? (outline < 9 ? outline + 1 : 0)), 6);
}

function paragraphOf(element: Element, story: Story, numbering: Numbering): Block[] {
  const styles = story.styles(attribute(child(element, 'pPr', 'pStyle')));
  const holders = [element, ...styles];
  const item = numbering(holders);
  const paragraph: Paragraph = { story, styles, attached: [] };
  const text = escapeLineStarts(runsToMarkdown(runsIn(element, paragraph))).replace(/\n\s*\n/g, '\n');
  const styleName = attribute(child(styles[0], 'name'))?.toLowerCase() ?? '';
  const level = headingLevelOf(holders, styleName);
  let block: Block = { text, item };
  if (level > 0 && (text.trim() || item?.label))
    block = { text: `${'#'.repeat(level)} ${`${item?.label ?? ''} ${text}`.trim().replace(/\s+/g, ' ')}` };
  else if (!item && text.trim() && styleName.endsWith('quote')) block = { text: text.replace(/^/gm, '> ') };
  return [block, ...paragraph.attached.map((attached) => ({ text: attached }))];
}

/** Rows and cells can be wrapped in content controls. */
function within(parent: Element, name: string): Element[] {
  return childrenOf(parent).flatMap((one) => (nameOf(one) === name ? one : within(one, name)));
}

function tableOf(table: Element, story: Story, numbering: Numbering): string {
  const times = (count: Element | undefined, less: number, text: string): string[] =>
    Array.from({ length: Math.min(Number(attribute(count) ?? less) - less, MAX_COLUMNS) }, () => text);
  const rows = within(table, 'tr').map((row) => {
    const cells = within(row, 'tc').flatMap((cell) => {
      const goesOn = (name: string): boolean => {
        const merge = child(cell, 'tcPr', name);
        return merge !== undefined && attribute(merge) !== 'restart';
      };
      const merged = goesOn('vMerge') ? MERGED_UP : goesOn('hMerge') ? MERGED_LEFT : '';
      const text = joinBlocks(blocksOf(cell, story, numbering)).replace(/^#{1,6} /gm, '') || merged;
      return [text, ...times(child(cell, 'tcPr', 'gridSpan'), 1, merged || MERGED_LEFT)];
    });
    const change = childrenOf(child(row, 'trPr')).map(changeOf).find(Boolean);
    if (change)
      cells[0] = `${marker(`Row ${change.replace(/^./, (letter) => letter.toLowerCase())}`)} ${cells[0] ?? ''}`;
    return [...times(child(row, 'trPr', 'gridBefore'), 0, ''), ...cells];
  });
  // Each cell of a row that starts a page has the break.
  return gridTable(rows).replace(/^.*$/gm, (line) =>
    line.replaceAll(BREAK, (sign, at: number) => (at === line.indexOf(BREAK) ? sign : '')),
  );
}

export function blocksOf(parent: Element | undefined, story: Story, numbering: Numbering): Block[] {
  return childrenOf(parent).flatMap((node): Block[] => {
    const name = nameOf(node);
    if (name === 'p') return paragraphOf(node, story, numbering);
    if (name === 'tbl') return [{ text: tableOf(node, story, numbering) }];
    if (name === 'altChunk') return [{ text: marker('Embedded document') }];
    return name.endsWith('Pr') ? [] : blocksOf(node, story, numbering);
  });
}
