import type { Bytes } from '@/base/entries';
import { decodeText, isBinary } from '@/base/text';
import { hunksOf } from '@/core/workspace/draft/hunks';
import { MAX_HIGHLIGHTED } from '@/kit/markdown/use-highlight';

export interface DiffLine {
  kind: 'hunk' | 'same' | 'added' | 'removed' | 'no-newline';
  text: string;
  /** On the line that starts a hunk: its index. */
  hunk?: number;
  oldNumber?: number;
  newNumber?: number;
}

export interface TextDiff {
  kind: 'text';
  lines: DiffLine[];
  hunks: number;
  added: number;
  removed: number;
  /** Whether no text is left. */
  isEmptied: boolean;
  /** Each side whole, for the highlighter. One that is too long for it is not kept. */
  oldCode: string;
  newCode: string;
}

export type Diff = TextDiff | { kind: 'binary'; oldSize: number; newSize: number };

/** Characters that hide or reorder text are spelled out, so that what is approved is what was seen. */
function reveal(line: string): string {
  return line.replace(
    /(?!\t)[\p{Cc}\p{Bidi_Control}\u200B\u2028\u2029\u2060\uFEFF\u{E0000}-\u{E007F}]/gu,
    (character) =>
      character === '\r'
        ? '␍'
        : `‹U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}›`,
  );
}

export function diffOf(before: Bytes | null, after: Bytes | null, encoding?: string): Diff {
  const oldText = before ? decodeText(before, encoding) : '';
  const newText = after ? decodeText(after, encoding) : '';
  if (isBinary(oldText) || isBinary(newText)) {
    return { kind: 'binary', oldSize: before?.length ?? 0, newSize: after?.length ?? 0 };
  }
  const hunks = hunksOf(oldText, newText);
  const endingsChange = oldText && newText && oldText.includes('\r\n') !== newText.includes('\r\n');
  const [oldCode = '', newCode = ''] = [oldText, newText].map((text) =>
    text && text.length <= MAX_HIGHLIGHTED ? `${text.replaceAll('\r\n', '\n')}\n` : '',
  );
  const diff: Diff = {
    kind: 'text',
    lines: [],
    hunks: hunks.length,
    added: 0,
    removed: 0,
    isEmptied: !newText,
    oldCode,
    newCode,
  };
  for (const [index, hunk] of hunks.entries()) {
    let { oldStart: oldNumber, newStart: newNumber } = hunk;
    diff.lines.push({ kind: 'hunk', text: '', hunk: index });
    for (const line of hunk.lines) {
      const text = reveal(endingsChange ? line.slice(1) : line.slice(1).replace(/\r$/, ''));
      if (line[0] === '+') diff.lines.push({ kind: 'added', text, newNumber: newNumber++ });
      else if (line[0] === '-') diff.lines.push({ kind: 'removed', text, oldNumber: oldNumber++ });
      else if (line[0] === ' ')
        diff.lines.push({ kind: 'same', text, oldNumber: oldNumber++, newNumber: newNumber++ });
      else diff.lines.push({ kind: 'no-newline', text: '' });
    }
  }
  diff.added = diff.lines.filter(({ kind }) => kind === 'added').length;
  diff.removed = diff.lines.filter(({ kind }) => kind === 'removed').length;
  return diff;
}

/** The rows of a side-by-side diff: each removed line faces the one that replaced it. */
export function pairsOf(lines: DiffLine[]): (DiffLine | undefined)[][] {
  const rows: (DiffLine | undefined)[][] = [];
  let [left, right] = [0, 0];
  let side = 'same';
  for (const line of lines) {
    if (line.kind !== 'no-newline') side = line.kind;
    if (side === 'removed') (rows[left++] ??= [undefined, undefined])[0] = line;
    else if (side === 'added') (rows[right++] ??= [undefined, undefined])[1] = line;
    else left = right = rows.push([line, line]);
  }
  return rows;
}
