import { DeskhandError } from '@/base/errors';
import { Lines } from '@/base/lines';
import { clip, linesOf } from '@/base/text';

const NEWLINE = /\r\n|\r|\n/g;
const MAX_NEAREST_LINES = 20;
const MAX_NEAREST_LENGTH = 2000;
const MAX_MISSES = 3;

export interface Patch {
  oldText: string;
  newText: string;
  replaceAll: boolean;
}

export function withLineEnding(text: string, ending: string): string {
  return text.replace(NEWLINE, ending);
}

/** The first line ending at or after `at`, or else the last one before it. */
export function lineEndingNear(text: string, at: number): string | undefined {
  const after = new RegExp(NEWLINE);
  after.lastIndex = at;
  return after.exec(text)?.[0] ?? lastLineEnding(text);
}

function lastLineEnding(text: string): string | undefined {
  const at = Math.max(text.lastIndexOf('\n'), text.lastIndexOf('\r'));
  return text.startsWith('\r\n', at - 1) ? '\r\n' : text[at];
}

/** Where these lines end if they stand in `text` from `start` on, each after a line ending of any kind. Else -1. */
function endOfLines(text: string, start: number, lines: string[]): number {
  let at = start;
  for (const line of lines) {
    // The second half of a CRLF is no line ending of its own.
    if (text[at] !== '\r' && (text[at] !== '\n' || text[at - 1] === '\r')) return -1;
    at += text.startsWith('\r\n', at) ? 2 : 1;
    if (!text.startsWith(line, at)) return -1;
    at += line.length;
  }
  return at;
}

/** Where `needle` stands in `text`, with every kind of line ending matching every other. May overlap. */
function spansOf(text: string, needle: string): [number, number][] {
  const [first = '', ...rest] = needle.split(NEWLINE);
  const spans: [number, number][] = [];
  for (let at = text.indexOf(first); at >= 0 && at < text.length; at = text.indexOf(first, at + 1)) {
    const end = endOfLines(text, at + first.length, rest);
    if (end >= 0) spans.push([at, end]);
  }
  return spans;
}

function wordsOf(line: string): Set<string> {
  return new Set(line.toLowerCase().match(/\p{Script=Han}|[\p{L}\p{N}_]+|[^\s]/gu));
}

function likeness(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return shared / Math.max(a.size, b.size, 1);
}

/** Says what the file has instead, so that the next attempt can be exact. Nothing is ever matched loosely. */
function describeMiss(text: string, oldText: string): string {
  const lines = new Lines(text);
  const wanted = linesOf(oldText).slice(0, MAX_NEAREST_LINES);
  const want = wanted.map(wordsOf);
  const scores = new Float64Array(lines.count);
  for (let at = 0; at < lines.count; at++) {
    const have = wordsOf(lines.slice(at, at + 1));
    for (const [index, words] of want.slice(0, at + 1).entries())
      scores[at - index] = (scores[at - index] ?? 0) + likeness(words, have);
  }
  const score = scores.reduce((most, one) => Math.max(most, one), 0);
  const start = scores.indexOf(score);
  if (score === 0) return 'Nothing in the file is like it. Read the file again.';

  const nearest = linesOf(lines.slice(start, start + wanted.length)).join('\n');
  const sent = wanted.join('\n');
  const onlySpacing = nearest.replace(/\s/g, '').includes(sent.replace(/\s/g, ''));
  let hint = onlySpacing ? ' Only white space differs.' : '';
  if (nearest.includes('\t') && !sent.includes('\t')) hint += ' The file has tabs where you sent spaces.';
  if (!nearest.includes('\t') && sent.includes('\t')) hint += ' The file has spaces where you sent tabs.';
  return `${hint} The nearest text starts at line ${start + 1}:\n${clip(nearest, MAX_NEAREST_LENGTH)}`.trimStart();
}

/** Changes what `oldText` matches and nothing else. New lines end as the lines that they replace did. */
export function applyPatch(
  text: string,
  { oldText, newText, replaceAll }: Patch,
): { text: string; count: number } {
  const spans = spansOf(text, oldText);
  if (spans.length === 0)
    throw new DeskhandError('no_match', `old_text was not found. ${describeMiss(text, oldText)}`);
  if (spans.length > 1 && !replaceAll) {
    const lines = spans.slice(0, 5).map(([start]) => new Lines(text.slice(0, start + 1)).count);
    throw new DeskhandError(
      'many_matches',
      `old_text matches ${spans.length} places, the first at lines ${lines.join(', ')}. Include more of the text around it, or set replace_all.`,
      { count: spans.length },
    );
  }
  const hasNewlines = /[\r\n]/.test(newText);
  let result = '';
  let copied = 0;
  let count = 0;
  for (const [start, end] of spans) {
    if (start < copied) continue;
    const replaced = text.slice(start, end).match(NEWLINE) ?? [];
    const last = replaced.at(-1) ?? (hasNewlines ? lineEndingNear(text, start) : undefined);
    let line = 0;
    result += text.slice(copied, start) + newText.replace(NEWLINE, (own) => replaced[line++] ?? last ?? own);
    copied = end;
    count++;
  }
  return { text: result + text.slice(copied), count };
}

/** Each patch works on the result of the one before it. If any fails, all that fail are named. */
export function applyPatches(text: string, patches: Patch[]): { text: string; count: number } {
  const result = { text, count: 0 };
  const misses: DeskhandError[] = [];
  for (const [index, patch] of patches.entries()) {
    try {
      const patched = applyPatch(result.text, patch);
      result.text = patched.text;
      result.count += patched.count;
    } catch (error) {
      if (patches.length === 1 || !(error instanceof DeskhandError)) throw error;
      misses.push(new DeskhandError(error.code, `Edit ${index + 1}: ${error.message}`, error.details));
      if (misses.length === MAX_MISSES) break;
    }
  }
  const [first] = misses;
  if (!first) return result;
  const lines = [
    `None of the ${patches.length} edits was made. Send them all again.`,
    ...misses.map(({ message }) => message),
  ];
  throw new DeskhandError(first.code, lines.join('\n'), first.details);
}
