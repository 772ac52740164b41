import { structuredPatch, type StructuredPatchHunk } from 'diff';

/** Past this many changed lines the search for the shortest diff ends, and the file shows as replaced whole. */
const MAX_EDITS = 1500;

export const NO_NEWLINE = '\\ No newline at end of file';

function wholeFile(text: string, sign: string): string[] {
  if (!text) return [];
  const lines = text.replace(/\n$/, '').split('\n');
  return [...lines.map((line) => sign + line), ...(text.endsWith('\n') ? [] : [NO_NEWLINE])];
}

/** The screen and the engine both count hunks with this, so that an index means the same to both. */
export function hunksOf(before: string, after: string, context = 3): StructuredPatchHunk[] {
  const patch = structuredPatch('', '', before, after, '', '', { context, maxEditLength: MAX_EDITS });
  if (patch) return patch.hunks;
  const [removed, added] = [wholeFile(before, '-'), wholeFile(after, '+')];
  const count = (lines: string[]): number => lines.filter((line) => line !== NO_NEWLINE).length;
  return [
    {
      oldStart: 1,
      oldLines: count(removed),
      newStart: 1,
      newLines: count(added),
      lines: [...removed, ...added],
    },
  ];
}

/** `before` with only some of the hunks that lead to `after`. */
export function withHunks(before: string, after: string, hunks: StructuredPatchHunk[]): string {
  const [lines, newLines] = [before.split(/(?<=\n)/), after.split(/(?<=\n)/)];
  let result = '';
  let at = 0;
  for (const hunk of hunks) {
    result += lines.slice(at, hunk.oldStart - 1).join('');
    result += newLines.slice(hunk.newStart - 1, hunk.newStart - 1 + hunk.newLines).join('');
    at = hunk.oldStart - 1 + hunk.oldLines;
  }
  return result + lines.slice(at).join('');
}
