import escapeRegExp from 'escape-string-regexp';
import picomatch from 'picomatch';
import { baseName, relativeTo } from '@/base/paths';
import { decodeText, linesOf } from '@/base/text';
import { compilePattern, findFiles, readLines, type TextQuery } from '@/core/workspace/search/search';
import { wholePath } from '@/sandbox/kernel/paths';
import { SystemError } from '@/sandbox/kernel/errors';
import { parseOptions, type Options, type Process, type Program } from './program';

const OPTIONS = `e|regexp= i|ignore-case S|smart-case s|case-sensitive F|fixed-strings w|word-regexp x|line-regexp
  v|invert-match n|line-number N|no-line-number H|with-filename I|no-filename l|files-with-matches
  files-without-match c|count o|only-matching q|quiet A|after-context= B|before-context= C|context= m|max-count=
  g|glob= t|type= T|type-not= u|no-ignore|unrestricted files hidden no-heading color= sort= P|pcre2`;

/** Any other type is taken for a file ending. */
const TYPES: Record<string, string> = {
  js: '{js,jsx,mjs,cjs}',
  ts: '{ts,tsx,mts,cts}',
  py: '{py,pyi}',
  python: '{py,pyi}',
  rust: 'rs',
  ruby: 'rb',
  c: '{c,h}',
  cpp: '{cpp,cc,cxx,hpp,h}',
  yaml: '{yaml,yml}',
  markdown: 'md',
};

function globTest(options: Options): (name: string) => boolean {
  const ofType = (type: string): string => `*.${TYPES[type] ?? type}`;
  const any = (globs: string[], name: string): boolean =>
    globs.some((glob) => picomatch.isMatch(glob.includes('/') ? name : baseName(name), glob, { dot: true }));
  const wanted = options.all('g').filter((glob) => !glob.startsWith('!'));
  const types = options.all('t').map(ofType);
  const unwanted = options
    .all('g')
    .flatMap((glob) =>
      glob.startsWith('!') ? [glob.slice(1), `**/${glob.slice(1).replace(/\/$/, '')}/**`] : [],
    )
    .concat(options.all('T').map(ofType));
  return (name) =>
    [wanted, types].every((globs) => globs.length === 0 || any(globs, name)) && !any(unwanted, name);
}

type Pattern = Pick<TextQuery, 'pattern' | 'ignoreCase'>;

/** Each file's whole path, and its name as the user would have typed it. `matching` may leave out the rest. */
async function filesToSearch(
  { kernel, directory }: Process,
  roots: string[],
  options: Options,
  matching?: Pattern,
): Promise<Map<string, string>> {
  const isWanted = globTest(options);
  const names = new Map<string, string>();
  for (const typed of roots.length > 0 ? roots : ['']) {
    const root = wholePath(directory, typed);
    const stat = await kernel.stat(root);
    if (!stat) throw new SystemError('ENOENT', typed);
    const includeIgnored = options.has('u');
    const narrowed =
      matching && stat.kind === 'directory'
        ? await kernel.search(root, { ...matching, includeIgnored })
        : null;
    for (const path of narrowed ?? (await findFiles(kernel, { root, includeIgnored }))) {
      const name = path === root ? typed : typed.replace(/(?<=[^/])$/, '/') + relativeTo(root, path);
      if (path === root || isWanted(name.replace(/^\.\//, ''))) names.set(path, name);
    }
  }
  return names;
}

function patternOf(patterns: string[], options: Options): Pattern {
  const joined = patterns.map((one) => (options.has('F') ? escapeRegExp(one) : one)).join('|');
  const pattern = options.has('x') ? `^(?:${joined})$` : options.has('w') ? `\\b(?:${joined})\\b` : joined;
  return { pattern, ignoreCase: options.has('i') || (options.has('S') && joined === joined.toLowerCase()) };
}

export const rg: Program = async (process) => {
  const options = parseOptions(process.args, OPTIONS);
  const roots = [...options.operands];
  const patterns = options.has('e') || options.has('files') ? options.all('e') : roots.splice(0, 1);
  if (options.has('files')) {
    for (const name of (await filesToSearch(process, roots, options)).values()) process.stdout(`${name}\n`);
    return 0;
  }
  if (patterns.length === 0) throw new Error('usage: rg [options] pattern [paths…]');
  const pattern = patternOf(patterns, options);
  const expression = compilePattern(pattern);
  const [before = 0, after = 0] = ['B', 'A'].map((side) =>
    Number(options.get(side) ?? options.get('C') ?? 0),
  );
  let found = false;

  function search(name: string, lines: string[], named: boolean): void {
    const hits = lines
      .flatMap((line, at) => (expression.test(line) === options.has('v') ? [] : [at]))
      .slice(0, Number(options.get('m') ?? Infinity));
    const listsOthers = options.has('files-without-match');
    if (hits.length > 0 === listsOthers) return;
    const separated = found && before + after > 0;
    found = true;
    if (options.has('q')) return;
    if (options.has('l') || listsOthers) return process.stdout(`${name}\n`);
    if (options.has('c')) return process.stdout(`${named ? `${name}:` : ''}${hits.length}\n`);
    const isHit = new Set(hits);
    const out = separated ? ['--'] : [];
    let next = 0;
    for (const hit of hits) {
      if (next > 0 && before + after > 0 && hit - before > next) out.push('--');
      for (next = Math.max(next, hit - before); next <= Math.min(hit + after, lines.length - 1); next++) {
        const mark = isHit.has(next) ? ':' : '-';
        const prefix = (named ? name + mark : '') + (options.has('n') ? `${next + 1}${mark}` : '');
        const line = lines[next] ?? '';
        const parts = options.has('o')
          ? (line.match(new RegExp(expression, `${expression.flags}g`)) ?? [])
          : [line];
        out.push(...parts.map((part) => prefix + part));
      }
    }
    process.stdout(`${out.join('\n')}\n`);
  }

  if (roots.length === 0 && process.stdin.length > 0)
    search('<stdin>', linesOf(decodeText(process.stdin)), false);
  else {
    const wantsOthers = options.has('v') || options.has('files-without-match');
    const names = await filesToSearch(process, roots, options, wantsOthers ? undefined : pattern);
    const alone = names.size === 1 && names.has(wholePath(process.directory, roots[0] ?? ''));
    for await (const { path, lines } of readLines(process.kernel, [...names.keys()])) {
      if (lines) search(names.get(path) ?? path, lines, options.has('H') || !(alone || options.has('I')));
      else process.stderr(`rg: ${path} is too large or unreadable, and was not searched.\n`);
    }
  }
  return found ? 0 : 1;
};
