import { childOf } from '@/base/paths';
import type { Matcher } from '@/sandbox/shell/patterns/matcher';
import { Input } from '@/sandbox/shell/io/streams';
import { recordsOf } from '@/sandbox/shell/io/text';
import { forEach, type Options, type Process } from '@/sandbox/shell/program';
import type { Walked } from './walk';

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

/** The app's search remembers the files, and rules most of them out at once. Gives the real paths of the rest. */
async function candidatesAmong(
  { kernel }: Process,
  files: Walked[],
  { source, flags }: Matcher,
): Promise<Set<string> | null> {
  const groups = Map.groupBy(
    files.filter(({ entry }) => !entry.link),
    ({ directory }) => directory,
  );
  const kept = await kernel.search(
    [...groups].map(([directory, all]) => [directory, all.map(({ entry }) => entry.name).join('/')]),
    { source, flags: `su${flags}` },
  );
  return kept && new Set(kept);
}

/** Calls `visit` for each file that may match or has to be named, with an empty input for one that cannot match. */
export async function searchAll(
  process: Process,
  { matcher, options, shows }: Search,
  files: Walked[],
  visit: (name: string, input?: Input) => Promise<void>,
): Promise<number> {
  const candidates = options.has('v') ? null : await candidatesAmong(process, files, matcher);
  const pathOf = ({ directory, entry }: Walked): string => childOf(directory, entry.name);
  const mayMatch = (file: Walked): boolean =>
    !candidates || !!file.entry.link || candidates.has(pathOf(file));
  const toRead = files.filter(mayMatch);
  const due = shows === 'count' || shows === 'name if none' ? files : toRead;
  let [at, read] = [0, 0];
  return forEach(
    process,
    due.map(({ shown }) => shown),
    async (name) => {
      if (!mayMatch(due[at++] as Walked)) return visit(name, Input.of(new Uint8Array()));
      // Fetching the next files together is much faster than one after the other.
      const next = read++ % READ_AHEAD === 0 ? toRead.slice(read - 1, read - 1 + READ_AHEAD) : [];
      if (next.length > 1) await process.kernel.readAhead(next.map((file) => [pathOf(file)]));
      return visit(name);
    },
  );
}
