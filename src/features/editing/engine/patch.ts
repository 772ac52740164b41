import { DeskhandError } from '@/base/errors';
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
  return after.exec(text)?.[0] ?? text.match(NEWLINE)?.at(-1);
}

/** Where `needle` stands in `text`, with every kind of line ending matching every other. May overlap. */
function spansOf(text: string, needle: string): [number, number][] {
  const plain = withLineEnding(text, '\n');
  const sought = withLineEnding(needle, '\n');
  const starts: number[] = [];
  for (let at = plain.indexOf(sought); at >= 0; at = plain.indexOf(sought, at + 1)) starts.push(at);
  // Maps rising offsets in `plain` back to `text`, where each CRLF is one character longer.
  const cursor = (): ((offset: number) => number) => {
    let inPlain = 0;
    let inText = 0;
    return (offset) => {
      for (; inPlain < offset; inPlain++) inText += text.startsWith('\r\n', inText) ? 2 : 1;
      return inText;
    };
  };
  const [startOf, endOf] = [cursor(), cursor()];
  return starts.map((start) => [startOf(start), endOf(start + sought.length)]);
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
  const lines = linesOf(text);
  const wanted = linesOf(oldText).slice(0, MAX_NEAREST_LINES);
  const [have, want] = [lines.map(wordsOf), wanted.map(wordsOf)];
  let best = { start: 0, score: 0 };
  for (let start = 0; start < lines.length; start++) {
    const score = want.reduce(
      (sum, words, index) => sum + likeness(words, have[start + index] ?? new Set()),
      0,
    );
    if (score > best.score) best = { start, score };
  }
  if (best.score === 0) return 'Nothing in the file is like it. Read the file again.';

  const nearest = lines.slice(best.start, best.start + wanted.length).join('\n');
  const sent = wanted.join('\n');
  const onlySpacing = nearest.replace(/\s/g, '').includes(sent.replace(/\s/g, ''));
  let hint = onlySpacing ? ' Only white space differs.' : '';
  if (nearest.includes('\t') && !sent.includes('\t')) hint += ' The file has tabs where you sent spaces.';
  if (!nearest.includes('\t') && sent.includes('\t')) hint += ' The file has spaces where you sent tabs.';
  return `${hint} The nearest text starts at line ${best.start + 1}:\n${clip(nearest, MAX_NEAREST_LENGTH)}`.trimStart();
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
    const lines = spans.slice(0, 5).map(([start]) => text.slice(0, start).split(NEWLINE).length);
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
