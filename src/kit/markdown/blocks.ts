export type Block =
  | { kind: 'prose'; text: string }
  | { kind: 'fence'; language: string; code: string; closed: boolean }
  | { kind: 'table'; head: string; rows: string[] };

/** With the offset of its first line in the text. */
type Placed = Block & { start: number };

export interface Split {
  text: string;
  blocks: Placed[];
}

const FENCE = /^( {0,3})(`{3,}(?=[^`]*$)|~{3,})\s*(\S*)/;
const LIST_ITEM = /^ {0,3}(?:[-+*]|\d{1,9}[.)])(?:\s|$)/;
const FORMULA_ENDS = new Map([
  ['$$', '$$'],
  ['\\[', '\\]'],
]);
const TABLE_RULE = /^\|(?:\s*:?-+:?\s*\|)+\s*$/;

function closes(line: string, marker: string): boolean {
  const found = /^ {0,3}(`+|~+)\s*$/.exec(line)?.[1];
  return found?.startsWith(marker) ?? false;
}

function cellsIn(row: string): number {
  return row
    .trim()
    .replace(/(?<!\\)\|$/, '')
    .split(/(?<!\\)\|/).length;
}

function proseOrTable(lines: string[]): Block {
  const [header = '', rule = '', ...rows] = lines.filter(
    (line, index) => line.trim() || index < lines.length - 1,
  );
  const isTable =
    TABLE_RULE.test(rule) &&
    cellsIn(header) === cellsIn(rule) &&
    [header, ...rows].every((row) => row.startsWith('|'));
  return isTable
    ? { kind: 'table', head: `${header}\n${rule}`, rows }
    : { kind: 'prose', text: lines.join('\n') };
}

/**
 * Cuts Markdown where the parts render as the whole would, so that a growing answer parses only its last part.
 * When in doubt it does not cut. Reference links and footnotes reach across parts: see `needsWholeText`.
 */
export function splitBlocks(text: string, from = 0): Placed[] {
  const blocks: Placed[] = [];
  let [start, next] = [from, from];
  let lines: string[] = [];
  let inList = false;
  /** What ends the formula that is open. It may hold empty lines. */
  let formulaEnd = '';
  let fence: { marker: string; indented: boolean; language: string } | null = null;

  const flush = (): void => {
    while (lines.at(-1)?.trim() === '') lines.pop();
    if (lines.length > 0) blocks.push({ ...proseOrTable(lines), start });
    lines = [];
    inList = false;
    formulaEnd = '';
  };

  for (const raw of text.slice(from).split('\n')) {
    const [line, offset] = [raw.replace(/\r$/, ''), next];
    next += raw.length + 1;
    if (fence && !fence.indented) {
      if (!closes(line, fence.marker)) lines.push(line);
      else {
        blocks.push({ kind: 'fence', language: fence.language, code: lines.join('\n'), closed: true, start });
        [lines, fence] = [[], null];
      }
      continue;
    }
    const atMargin = /^\S/.test(line);
    // A fence inside a list item ends with the item.
    if (fence && !(inList && atMargin)) {
      if (closes(line, fence.marker)) fence = null;
      lines.push(line);
      continue;
    }
    const [, indent, marker, language = ''] = FENCE.exec(line) ?? [];
    fence = marker ? { marker, indented: indent !== '', language } : null;
    if (fence && !fence.indented) {
      flush();
      start = offset;
      continue;
    }
    const isItem = LIST_ITEM.test(line);
    if (atMargin && lines.at(-1)?.trim() === '' && !(inList && isItem) && !formulaEnd) flush();
    if (!formulaEnd) formulaEnd = FORMULA_ENDS.get(line.trim()) ?? '';
    else if (line.trimEnd().endsWith(formulaEnd)) formulaEnd = '';
    inList ||= isItem;
    if (lines.length === 0) start = offset;
    if (lines.length > 0 || line.trim()) lines.push(line);
  }
  if (fence && !fence.indented) {
    blocks.push({
      kind: 'fence',
      language: fence.language,
      code: lines.join('\n').replace(/\n$/, ''),
      closed: false,
      start,
    });
  } else flush();
  return blocks;
}

/** Splits only what can differ from `earlier`. A line that was unfinished can still join the last two blocks. */
export function splitGrown(text: string, earlier?: Split): Split {
  const blocks = earlier && text.startsWith(earlier.text) ? earlier.blocks : [];
  return { text, blocks: [...blocks.slice(0, -2), ...splitBlocks(text, blocks.at(-2)?.start)] };
}

export function needsWholeText(text: string): boolean {
  return /^ {0,3}\[[^\]\n]+\]:/m.test(text);
}
