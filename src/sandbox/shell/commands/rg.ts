import ignore, { type Ignore } from 'ignore';
import picomatch from 'picomatch';
import { baseName, childOf, relativeTo } from '@/base/paths';
import type { Entry } from '@/sandbox/kernel/calls';
import { upwardFrom } from '@/sandbox/kernel/paths';
import { deviceAt, pathOf, statOf } from '@/sandbox/shell/io/files';
import { Input } from '@/sandbox/shell/io/streams';
import { toText } from '@/sandbox/shell/io/text';
import {
  forEach,
  inputOf,
  parseOptions,
  unsupported,
  type Options,
  type Process,
  type Program,
} from '@/sandbox/shell/program';
import { matcherOf, patternsOf } from './grep';
import { assertNoColor, searchAll, searchLines, SHARED_OPTIONS, type Search } from './search';
import { below, listerBelow, type Walked } from './walk';

const OPTIONS = `${SHARED_OPTIONS.replace('colour?', 'colour=')} S|smart-case s|case-sensitive N|no-line-number I|no-filename files-without-match count-matches
  g|glob= iglob= t|type= T|type-not= u|unrestricted no-ignore|no-ignore-vcs .|hidden files no-heading sort= P|pcre2 U|multiline multiline-dotall
  r|replace= d|max-depth|maxdepth= 0|null column no-messages L|follow no-config`;

const TYPES: Record<string, string> = {
  js: 'js jsx mjs cjs vue',
  'ts typescript': 'ts tsx mts cts',
  'py python': 'py pyi',
  rust: 'rs',
  go: 'go',
  java: 'java jsp properties',
  kotlin: 'kt kts',
  ruby: 'rb gemspec',
  c: 'c h',
  cpp: 'cpp cc cxx hpp hh hxx h inl',
  'cs csharp': 'cs',
  php: 'php phtml',
  swift: 'swift',
  yaml: 'yaml yml',
  toml: 'toml',
  json: 'json',
  'md markdown': 'md markdown mdx',
  html: 'html htm ejs',
  css: 'css scss',
  sh: 'sh bash zsh',
  sql: 'sql psql',
  xml: 'xml xsd xsl',
  txt: 'txt',
  csv: 'csv',
  vue: 'vue',
  svelte: 'svelte',
};

interface IgnoreFile {
  directory: string;
  rules: Ignore;
}

/** Whether the path is ignored, by the nearest file that has a rule for it. */
function verdictOf(files: IgnoreFile[], path: string): boolean | undefined {
  return files
    .map(({ directory, rules }) => rules.test(relativeTo(directory, path)))
    .find(({ ignored, unignored }) => ignored || unignored)?.ignored;
}

/** As in .gitignore, a glob without a slash is about the name alone. */
function globOf(glob: string, nocase: boolean): (path: string, isFile: boolean) => boolean {
  const whole = glob
    .replace(/\/$/, '')
    .replace(/^[^/]*$/, '**/$&')
    .replace(/^\//, '')
    .replace(/\/\*\*$/, '/**/*');
  const matches = picomatch(whole.replace(/[()|]/g, '\\$&'), { dot: true, nocase, posix: true });
  return (path, isFile) => !(isFile && glob.endsWith('/')) && matches(path);
}

function endingsOf(types: string[]): string[] {
  return types.flatMap((type) => {
    const endings = Object.entries(TYPES).find(([names]) => names.split(' ').includes(type))?.[1];
    if (!endings) throw new Error(`unrecognized file type: ${type}. Use -g '*.${type}'.`);
    return endings.split(' ');
  });
}

/** The files below a directory, by ripgrep's rules. `byRule` is set if one is among them that .gitignore alone would leave out. */
async function filesBelow(process: Process, root: string, options: Options): Promise<Walked[]> {
  const { kernel, directory: start } = process;
  const unrestricted = options.all('u').length;
  const globs = options.given
    .filter(([name]) => name === 'g' || name === 'iglob')
    .map(([name, glob]) => ({
      wanted: !glob.startsWith('!'),
      matches: globOf(glob.replace(/^!/, ''), name === 'iglob'),
    }));
  const [types, otherTypes] = [endingsOf(options.all('t')), endingsOf(options.all('T'))];
  const { real: top } = await statOf(process, root || '.');
  const list = await listerBelow(process, top);

  async function withRules(above: IgnoreFile[], directory: string, entries?: Entry[]): Promise<IgnoreFile[]> {
    const files = [...above];
    for (const name of unrestricted || options.has('no-ignore')
      ? []
      : ['.git/info/exclude', '.gitignore', '.ignore', '.rgignore']) {
      if (entries && !entries.some((entry) => entry.name === name.split('/')[0])) continue;
      const path = childOf(directory, name);
      const bytes = (await kernel.find(path)) && (await kernel.read(path).catch(() => null));
      if (bytes)
        files.unshift({
          directory,
          rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(toText(bytes)),
        });
    }
    return files;
  }

  function isWanted(path: string, isFile: boolean, files: IgnoreFile[]): boolean {
    const isIgnored = verdictOf(files, path + (isFile ? '' : '/'));
    const glob = globs.findLast(({ matches }) => matches(relativeTo(start, path).replace(/^\//, ''), isFile));
    if (glob) return glob.wanted;
    if (isIgnored || (isFile && globs.some(({ wanted }) => wanted))) return false;
    const ending = /\.([^./]+)$/.exec(path)?.[1] ?? '';
    if (isFile && (otherTypes.includes(ending) || types.length > 0))
      return types.includes(ending) && !otherTypes.includes(ending);
    return isIgnored === false || !baseName(path).startsWith('.') || options.has('.') || unrestricted > 1;
  }

  async function walk(prefix: string, above: IgnoreFile[], real: string, trail: string[]): Promise<Walked[]> {
    const directory = pathOf(process, prefix || '.');
    if (trail.length >= (options.count('d') ?? Infinity) || trail.includes(real)) return [];
    const entries = await list(real);
    const files = await withRules(above, directory, entries);
    const lists = entries.map(async (entry) => {
      const { name, kind, link } = entry;
      if ((link && !options.has('L')) || !isWanted(childOf(directory, name), kind === 'file', files))
        return [];
      if (kind === 'file') return [{ shown: below(prefix, name), directory: real, entry }];
      return walk(below(prefix, name), files, link ?? childOf(real, name), [...trail, real]);
    });
    return (await Promise.all(lists)).flat();
  }

  let inherited: IgnoreFile[] = [];
  for (const [at, above] of [...upwardFrom(pathOf(process, root || '.')).entries()].reverse()) {
    // A directory that is asked for by name is searched even if it is ignored.
    if (verdictOf(inherited, `${above}/`)) inherited = [];
    if (at > 0) inherited = await withRules(inherited, above);
  }
  return walk(root, inherited, top, []);
}

function replacementOf(template: string): (match: RegExpExecArray) => string {
  return (match) =>
    template.replace(/\$(?:\$|(\w+)|\{(\w+)\})/g, (_, plain?: string, braced?: string) => {
      const name = plain ?? braced;
      return name === undefined
        ? '$'
        : ((/^\d+$/.test(name) ? match[Number(name)] : match.groups?.[name]) ?? '');
    });
}

/** For `-U`: prints the lines that each match touches, by searching for their numbers. */
async function searchAcrossLines(
  process: Process,
  search: Search,
  input: Input,
  name?: string,
): Promise<number> {
  const bytes = await input.all();
  const text = toText(bytes);
  const touched = new Set<number>();
  let [line, at, count] = [0, 0, 0];
  const lineAt = (index: number): number => {
    for (; at < index; at++) if (text[at] === '\n') line++;
    return line;
  };
  for (const match of search.matcher.findAll(text)) {
    const first = lineAt(match.index);
    for (let one = first; one <= lineAt(match.index + match[0].length - 1); one++) touched.add(one);
    count++;
  }
  let asked = 0;
  const matcher = Object.assign(Object.create(search.matcher) as Search['matcher'], {
    test: () => touched.has(asked++),
  });
  const byLine = { ...search, matcher };
  const hits = await searchLines(process, byLine, Input.of(bytes), name);
  search.printed = byLine.printed;
  return search.shows === 'count' ? count : hits;
}

export const rg: Program = async (process) => {
  const options = parseOptions(process.args, OPTIONS);
  const { has, operands } = options;
  assertNoColor(options);
  if (!/^(path|none)$/.test(options.get('sort') ?? 'path'))
    throw unsupported(`--sort ${options.get('sort')}`);
  if (has('U') && ['o', 'r', 'm', 'column'].some(has)) throw unsupported('-U with -o, -r, -m or --column');
  const patterns = has('files') ? [] : await patternsOf(process, options);
  if (
    !has('U') &&
    patterns.some((one) =>
      /\n|(?<!\\)\\n/.test(has('F') ? one.replaceAll('\\', '') : one.replace(/\[\^.*?\]/g, '')),
    )
  )
    throw new Error('the literal "\\n" is not allowed in a regex. Use -U to match across lines.');
  const casing = options.last('i', 'S', 's');
  const ignoreCase =
    casing === 'i' || (casing === 'S' && !/\p{Lu}/u.test(patterns.join('').replace(/\\(p\{.*?\}|.)/g, '')));
  const dotted = patterns.map((one) =>
    has('multiline-dotall') && !has('F')
      ? one.replace(/^(\(\?(?=[ims]+\)))?/, (open) => (open ? '(?s' : '(?s)'))
      : one,
  );
  const search: Search = {
    matcher: matcherOf(dotted, has('F') ? 'fixed' : has('P') ? 'perl' : 'rust', options, ignoreCase),
    options,
    shows: has('q')
      ? 'nothing'
      : has('files-without-match')
        ? 'name if none'
        : has('c') || has('count-matches')
          ? 'count'
          : has('l')
            ? 'name'
            : 'lines',
    numbered: options.last('n', 'N', 'column') !== 'N' && (has('n') || has('column')),
    end: '\n',
    afterName: has('0') ? '\0' : undefined,
    column: has('column'),
    replace: has('r') ? replacementOf(options.get('r') ?? '') : undefined,
  };
  const quiet = has('no-messages') ? { ...process, stderr: () => {} } : process;
  let [found, failed] = [false, 0];

  async function searchFile(
    name: string,
    isOneOfMany: boolean,
    wasNamed: boolean,
    given?: Input,
  ): Promise<void> {
    if (found && has('q')) return;
    const label = name === '-' ? '<stdin>' : name;
    if (has('files'))
      return ((found = true), process.stdout(has('q') ? '' : label + (search.afterName ?? '\n')));
    const input = given ?? (await inputOf(process, name));
    const start = (await input.read()) ?? new Uint8Array();
    if (!wasNamed && !has('a') && options.all('u').length < 3 && start.includes(0)) return;
    input.unread(start[0] === 0xef && start[1] === 0xbb && start[2] === 0xbf ? start.subarray(3) : start);
    const shown = (options.last('H', 'I') ?? (isOneOfMany ? 'H' : 'I')) === 'H' ? label : undefined;
    const countsMatches =
      search.shows === 'count' && !has('v') && !has('U') && (has('count-matches') || has('o'));
    const hits = countsMatches
      ? (await input.text())
          .split('\n')
          .reduce((sum, line) => sum + [...search.matcher.findAll(line)].length, 0)
      : await (has('U') ? searchAcrossLines : searchLines)(process, search, input, shown);
    found ||= (hits === 0) === (search.shows === 'name if none');
    if (hits < 0)
      process.stdout(
        `${shown ? `${shown}: ` : ''}binary file matches (found "\\0" byte around offset ${start.indexOf(0)})\n`,
      );
    if (search.shows === 'count' && hits)
      process.stdout(`${shown === undefined ? '' : shown + (search.afterName ?? ':')}${hits}\n`);
    if (search.shows === (hits ? 'name' : 'name if none')) process.stdout(label + (search.afterName ?? '\n'));
  }

  const isPiped = !has('files') && process.stdin.inheritable !== 0;
  const code = await forEach(quiet, operands.length > 0 ? operands : [isPiped ? '-' : ''], async (root) => {
    if (root === '-' || deviceAt(process, root) || (await statOf(process, root || '.')).kind === 'file')
      return searchFile(root, operands.length > 1, true);
    const files = await filesBelow(process, root, options);
    if (has('files')) for (const { shown } of files) await searchFile(shown, true, false);
    else failed |= await searchAll(quiet, search, files, (one, input) => searchFile(one, true, false, input));
  });
  return found && has('q') ? 0 : code || failed ? 2 : Number(!found);
};
