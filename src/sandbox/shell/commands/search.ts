import type { Matcher } from '@/sandbox/shell/patterns/matcher';
import type { Input } from '@/sandbox/shell/io/streams';
import { recordsOf } from '@/sandbox/shell/io/text';
import type { Options, Process } from '@/sandbox/shell/program';

/** The options that grep and rg share. */
export const SHARED_OPTIONS = `e|regexp= f|file= i|ignore-case F|fixed-strings w|word-regexp x|line-regexp v|invert-match n|line-number
  H|with-filename l|files-with-matches c|count o|only-matching q|quiet|silent A|after-context= B|before-context= C|context=
  m|max-count= a|text color|colour? line-buffered`;

export interface Search {
  matcher: Matcher;
  options: Options;
  /** What is printed for each file. */
  shows: 'lines' | 'count' | 'name' | 'name if none' | 'nothing';
  numbered: boolean;
  /** What ends a line, and what follows a file's name if not the usual. */
  end: string;
  afterName?: string;
  /** rg's `--replace` and `--column`. */
  replace?: (match: RegExpExecArray) => string;
  column?: boolean;
  /** Set once a group of lines was printed, so that the next is parted from it. */
  printed?: boolean;
}

export function assertNoColor({ get }: Options): void {
  if (/always|ansi/.test(get('color') ?? '')) throw new Error('--color=always is not supported here.');
}

function matchedText(match: RegExpExecArray): string {
  const kept = match.indices?.groups?.kept?.[0];
  return kept === undefined ? match[0] : match[0].slice(kept - match.index);
}

/** Prints the matching lines with their context, as they arrive. Returns how many there were, or -1 for a match in a binary file. */
export async function searchLines(
  process: Process,
  search: Search,
  input: Input,
  name?: string,
): Promise<number> {
  const { matcher, options, shows, end, replace } = search;
  const [before = 0, after = 0] = ['B', 'A'].map((side) => options.count(side) ?? options.count('C') ?? 0);
  const hasContext = ['A', 'B', 'C'].some(options.has);
  const most = options.count('m') ?? -1;
  const limit = most < 0 ? Infinity : shows === 'lines' || shows === 'count' ? most : Math.min(most, 1);
  const [inverted, onlyMatches] = [options.has('v'), options.has('o')];
  const earlier: string[] = [];
  let [hits, number, lastPrinted, owed, isBinary] = [0, 0, -1, 0, false];

  function print(line: string, at: number, mark: string): void {
    if (hasContext && search.printed && at !== lastPrinted + 1 && !options.has('no-group-separator'))
      process.stdout('--\n');
    [search.printed, lastPrinted] = [true, at];
    const prefix =
      (name === undefined ? '' : name + (search.afterName ?? mark)) + (search.numbered ? at + mark : '');
    const column = (match?: RegExpExecArray | null): string =>
      search.column && match ? `${new TextEncoder().encode(line.slice(0, match.index)).length + 1}:` : '';
    if (!onlyMatches)
      return process.stdout(
        prefix +
          (search.column ? column(matcher.find(line)) : '') +
          (replace ? matcher.replace(line, replace) : line) +
          end,
      );
    for (const match of mark === ':' ? matcher.findAll(line) : [])
      if (matchedText(match)) process.stdout(prefix + column(match) + (replace ?? matchedText)(match) + end);
  }

  for (
    let text;
    (hits < limit || owed > 0) && (text = await input.lines(end)) !== null;
    await process.drain()
  ) {
    isBinary ||= end === '\n' && !options.has('a') && text.includes('\0');
    if (isBinary && options.has('skip-binary')) return 0;
    for (const line of recordsOf(text, end)) {
      number++;
      if (hits < limit && matcher.test(line) !== inverted) {
        hits++;
        if (shows === 'count') continue;
        if (shows !== 'lines') return hits;
        if (isBinary) return -1;
        earlier.splice(0).forEach((one, at, all) => print(one, number - all.length + at, '-'));
        print(line, number, ':');
        owed = after;
      } else if (owed > 0) {
        owed--;
        print(line, number, '-');
      } else if (before > 0 && earlier.push(line) > before) earlier.shift();
    }
  }
  return hits;
}

const READ_AHEAD = 64;

/** Has the kernel fetch the next files together, which is much faster than one after the other. */
export async function readAhead({ kernel }: Process, paths: string[], at: number): Promise<void> {
  if (at % READ_AHEAD === 0)
    await Promise.allSettled(paths.slice(at, at + READ_AHEAD).map((path) => kernel.read(path, 0, 0)));
}
