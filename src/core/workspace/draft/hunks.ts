import { diffArrays, type StructuredPatchHunk } from 'diff';
import { Lines } from '@/base/lines';

/** Past this many changed lines the search for the shortest diff ends, and the file shows as replaced whole. */
const MAX_EDITS = 1500;

const NO_NEWLINE = '\\ No newline at end of file';

/** Lines that follow each other, and were all kept, all added or all removed. */
interface Run {
  count: number;
  added?: boolean;
  removed?: boolean;
}

/** As in git, a carriage return is part of its line. */
const linesIn = (text: string): Lines => new Lines(text, /\n/g);

function runsBetween(before: Lines, after: Lines, maxEditLength: number): Run[] | undefined {
  const indexes = ({ count }: Lines): number[] => Array.from({ length: count }, (_, index) => index);
  return diffArrays(indexes(before), indexes(after), {
    comparator: (old, made) => before.slice(old, old + 1) === after.slice(made, made + 1),
    maxEditLength,
  });
}

function hunksFrom(runs: Run[], before: Lines, after: Lines, context: number): StructuredPatchHunk[] {
  const hunks: StructuredPatchHunk[] = [];
  let open: StructuredPatchHunk | undefined;
  let [oldAt, newAt] = [0, 0];

  function take(hunk: StructuredPatchHunk, sign: ' ' | '+' | '-', from: number, count: number): void {
    for (let index = from; index < from + count; index++) {
      const line = (sign === '-' ? before : after).slice(index, index + 1);
      if (line.endsWith('\n')) hunk.lines.push(sign + line.slice(0, -1));
      else hunk.lines.push(sign + line, NO_NEWLINE);
    }
    if (sign !== '+') hunk.oldLines += count;
    if (sign !== '-') hunk.newLines += count;
  }

  for (const [index, { count, added, removed }] of runs.entries()) {
    if (added || removed) {
      if (!open) {
        const lead = Math.min(context, runs[index - 1]?.count ?? 0);
        open = {
          oldStart: oldAt - lead + 1,
          oldLines: 0,
          newStart: newAt - lead + 1,
          newLines: 0,
          lines: [],
        };
        hunks.push(open);
        take(open, ' ', newAt - lead, lead);
      }
      take(open, added ? '+' : '-', added ? newAt : oldAt, count);
    } else if (open) {
      const joinsNext = count <= 2 * context && index < runs.length - 1;
      take(open, ' ', newAt, joinsNext ? count : Math.min(count, context));
      if (!joinsNext) open = undefined;
    }
    if (!added) oldAt += count;
    if (!removed) newAt += count;
  }
  return hunks;
}

/** The hunks of a unified diff. Undefined if more than `maxEdits` lines are added and removed. */
export function shortestHunksOf(
  before: Lines,
  after: Lines,
  { context, maxEdits }: { context: number; maxEdits: number },
): StructuredPatchHunk[] | undefined {
  const runs = runsBetween(before, after, maxEdits);
  return runs && hunksFrom(runs, before, after, context);
}

/** The screen and the engine both count hunks with this, so that an index means the same to both. */
export function hunksOf(before: string, after: string, context = 3): StructuredPatchHunk[] {
  const [old, made] = [linesIn(before), linesIn(after)];
  const runs = runsBetween(old, made, MAX_EDITS) ?? [
    { removed: true, count: old.count },
    { added: true, count: made.count },
  ];
  return hunksFrom(runs, old, made, context);
}

/** `before` with only some of the hunks that lead to `after`. */
export function withHunks(before: string, after: string, hunks: StructuredPatchHunk[]): string {
  const [old, made] = [linesIn(before), linesIn(after)];
  let result = '';
  let at = 0;
  for (const { oldStart, oldLines, newStart, newLines } of hunks) {
    result += old.slice(at, oldStart - 1) + made.slice(newStart - 1, newStart - 1 + newLines);
    at = oldStart - 1 + oldLines;
  }
  return result + old.slice(at);
}
