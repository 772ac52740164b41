import type { Counts } from '@/features/checks/contract';

/** A file as the output spells it. */
export interface Place {
  file: string;
  line?: number;
}

export interface Finding {
  name: string;
  message: string;
  /** The likeliest first. */
  places: Place[];
}

export interface Findings extends Partial<Counts> {
  findings: Finding[];
}

/** Reads one program's output, which may stand among that of others. Undefined if there is none of it. */
export type Parser = (lines: string[]) => Findings | undefined;

export interface Section {
  match: RegExpExecArray;
  body: string[];
}

export function matchesOf(lines: string[], pattern: RegExp): RegExpExecArray[] {
  return lines.map((line) => pattern.exec(line)).filter((match) => match !== null);
}

/** Each line that matches `heading`, with the lines up to the next one or to an `end`. */
export function sectionsOf(lines: string[], heading: RegExp, end?: RegExp): Section[] {
  const sections: Section[] = [];
  let open: Section | undefined;
  for (const line of lines) {
    const match = heading.exec(line);
    if (match) sections.push((open = { match, body: [] }));
    else if (end?.test(line)) open = undefined;
    else open?.body.push(line);
  }
  return sections;
}

/** The sum of the numbers before any of these words, as in "2 failed, 295 passed". */
export function countOf(summaries: string[], words: string): number {
  const found = [...summaries.join('\n').matchAll(new RegExp(`(\\d+) (?:${words})\\b`, 'g'))];
  return found.reduce((sum, [, count]) => sum + Number(count), 0);
}

/** The first line that says anything, with the next if it only leads up to that. */
export function firstText(lines: string[]): string {
  const [first = '', next = ''] = lines.map((line) => line.trim()).filter(Boolean);
  return first.endsWith(':') && !/^(at |\+ actual)/.test(next) ? `${first} ${next}`.trim() : first;
}

/** The frames of a JavaScript stack, those in the test's own file first. */
export function framesOf(lines: string[], own?: Place): Place[] {
  const frames = lines.flatMap((line): Place[] => {
    const [, head = '', row] = /^(.*):(\d+):\d+\)?(?: \{)?$/.exec(line) ?? [];
    const written =
      /file:\/\/.*/.exec(head)?.[0] ?? head.replace(/^\s*(?:.*? \(|at (?:async )?|❯ (?:\S+ (?=\S))?)?/, '');
    const file = written.startsWith('file://') ? unescapeUrl(written) : written;
    return row ? [{ file, line: Number(row) }] : [];
  });
  if (!own) return frames;
  const name = own.file.replace(/^\.\//, '');
  return [...frames.filter(({ file }) => `/${file}`.endsWith(`/${name}`) || file === name), own, ...frames];
}

function unescapeUrl(url: string): string {
  const path = url.slice('file://'.length).replace(/\?.*/, '');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
