import { Lines } from '@/base/lines';
import { clip, linesOf } from '@/base/text';
import { shortestHunksOf } from '@/core/workspace/draft/hunks';
import { numbered } from './fit-lines';

const CONTEXT = 2;
const MAX_LINES = 40;
const MAX_LINE_LENGTH = 200;
/** Comparing takes the square of this, and so many changed lines would not be shown in any case. */
const MAX_CHANGED = 600;

/** The lines of `after` around each change, with their numbers. It spares the model reading the file again. */
export function changedLines(before: string, after: string): string[] {
  const made = new Lines(after);
  const hunks = shortestHunksOf(new Lines(before), made, { context: CONTEXT, maxEdits: MAX_CHANGED });
  const lines = (hunks ?? []).flatMap(({ newStart, newLines }, index) => [
    ...(index > 0 ? ['…'] : []),
    ...numbered(linesOf(made.slice(newStart - 1, newStart - 1 + newLines)), newStart),
  ]);
  const shown = lines
    .slice(0, MAX_LINES)
    .map((line) => (line.length > MAX_LINE_LENGTH ? `${clip(line, MAX_LINE_LENGTH)}…` : line));
  return lines.length > MAX_LINES ? [...shown, `[${lines.length - MAX_LINES} more lines]`] : shown;
}
