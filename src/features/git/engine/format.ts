import { decodeText, isBinary } from '@/base/text';
import { hunksOf } from '@/core/workspace/draft/hunks';
import { contentOf, type Commit, type Difference, type Side } from './history';
import type { Repository } from './repository';

export type Format = 'patch' | 'stat' | 'name-only' | 'name-status' | 'none';

export const short = (oid = ''): string => oid.slice(0, 7).padEnd(7, '0');

export function letterOf({ before, after }: Difference): string {
  return before ? (after ? 'M' : 'D') : 'A';
}

async function hunkLines(
  repository: Repository,
  { before, after }: Difference,
  context: number,
): Promise<string[] | null> {
  const textOf = async (side?: Side): Promise<string> =>
    side ? repository.cover(decodeText(await contentOf(repository, side))) : '';
  const [oldText, newText] = [await textOf(before), await textOf(after)];
  if (isBinary(oldText) || isBinary(newText)) return null;
  const range = (start: number, count: number): string =>
    count === 1 ? `${start}` : `${count === 0 ? start - 1 : start},${count}`;
  return hunksOf(oldText, newText, context).flatMap((hunk) => [
    `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ]);
}

function patchOf({ name, before, after }: Difference, hunks: string[] | null): string[] {
  const [oldMode, newMode] = [before?.mode.toString(8), after?.mode.toString(8)];
  const [oldName, newName] = [before ? `a/${name}` : '/dev/null', after ? `b/${name}` : '/dev/null'];
  const lines = [`diff --git a/${name} b/${name}`];
  if (!before) lines.push(`new file mode ${newMode}`);
  else if (!after) lines.push(`deleted file mode ${oldMode}`);
  else if (oldMode !== newMode) lines.push(`old mode ${oldMode}`, `new mode ${newMode}`);
  if (before?.oid === after?.oid) return lines;
  lines.push(`index ${short(before?.oid)}..${short(after?.oid)}${oldMode === newMode ? ` ${newMode}` : ''}`);
  if (!hunks) return [...lines, `Binary files ${oldName} and ${newName} differ`];
  return hunks.length > 0 ? [...lines, `--- ${oldName}`, `+++ ${newName}`, ...hunks] : lines;
}

/** As git prints them. */
export async function formatDifferences(
  repository: Repository,
  differences: Difference[],
  format: Format,
  context = 3,
): Promise<string> {
  let text = '';
  for (const one of format === 'none' ? [] : differences) {
    if (format === 'name-only') text += `${one.name}\n`;
    else if (format === 'name-status') text += `${letterOf(one)}\t${one.name}\n`;
    else {
      const hunks = await hunkLines(repository, one, context);
      const count = (sign: string): string => sign + hunks?.filter((line) => line.startsWith(sign)).length;
      text +=
        format === 'stat'
          ? ` ${one.name} | ${hunks ? `${count('+')} ${count('-')}` : 'Bin'}\n`
          : `${patchOf(one, hunks).join('\n')}\n`;
    }
  }
  return text;
}

export function subjectOf({ commit }: Commit): string {
  return commit.message.trim().split('\n\n')[0]?.replaceAll('\n', ' ') ?? '';
}

function dateOf({ timestamp, timezoneOffset }: Commit['commit']['author']): string {
  const local = new Date((timestamp - timezoneOffset * 60) * 1000)
    .toISOString()
    .slice(0, 19)
    .replace('T', ' ');
  const minutes = Math.abs(timezoneOffset);
  return `${local} ${timezoneOffset > 0 ? '-' : '+'}${String(Math.floor(minutes / 60) * 100 + (minutes % 60)).padStart(4, '0')}`;
}

/** `template` is `oneline`, or has git's placeholders, such as %h and %s. */
export function formatCommit(one: Commit, template = 'medium'): string {
  const { oid, commit } = one;
  const { author, committer, message, parent } = commit;
  if (template === 'oneline') return `${short(oid)} ${subjectOf(one)}\n`;
  if (template && !template.includes('%'))
    return `commit ${oid}\nAuthor: ${author.name} <${author.email}>\nDate:   ${dateOf(author)}\n\n${message.trimEnd().replace(/^/gm, '    ')}\n\n`;
  const values: Record<string, string> = {
    H: oid,
    h: short(oid),
    P: parent.join(' '),
    s: subjectOf(one),
    B: message,
    b: message.split('\n\n').slice(1).join('\n\n'),
    n: '\n',
    '%': '%',
  };
  for (const [letter, person] of Object.entries({ a: author, c: committer })) {
    const date = dateOf(person);
    const fields = {
      n: person.name,
      e: person.email,
      t: String(person.timestamp),
      d: date,
      i: date,
      r: date,
      s: date.slice(0, 10),
    };
    for (const [field, value] of Object.entries(fields)) values[letter + field] = value;
  }
  return (
    template &&
    `${template.replace(/^t?format:/, '').replace(/%([ac]?.)/g, (whole, key: string) => values[key] ?? whole)}\n`
  );
}
