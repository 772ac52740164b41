import { baseName, childOf } from '@/base/paths';
import { deviceAt, statOf } from '@/sandbox/shell/io/files';
import type { Input } from '@/sandbox/shell/io/streams';
import { recordsOf } from '@/sandbox/shell/io/text';
import { globTest } from '@/sandbox/shell/patterns/glob';
import { Matcher } from '@/sandbox/shell/patterns/matcher';
import {
  literal,
  NO_WORD_AFTER,
  NO_WORD_BEFORE,
  translate,
  type Dialect,
} from '@/sandbox/shell/patterns/regex';
import {
  forEach,
  inputOf,
  parseOptions,
  unsupported,
  type Options,
  type Process,
  type Program,
} from '@/sandbox/shell/program';
import { assertNoColor, searchAll, searchLines, SHARED_OPTIONS, type Search } from './search';
import { below, listerBelow, type Lister, type Walked } from './walk';

const OPTIONS = `${SHARED_OPTIONS} E|extended-regexp G|basic-regexp P|perl-regexp h|no-filename L|files-without-match s|no-messages
  r|recursive R|dereference-recursive skip-binary|I binary-files= include= exclude= exclude-dir= Z|null z|null-data no-group-separator`;

/** Those of `-e` and `-f`, or else the first operand, which is taken off. */
export async function patternsOf(process: Process, { all, has, operands }: Options): Promise<string[]> {
  if (!has('e') && !has('f') && operands.length === 0)
    throw new Error(`usage: ${process.name} [options] pattern [files…]`);
  const patterns = has('e') || has('f') ? all('e') : operands.splice(0, 1);
  for (const name of all('f')) patterns.push(...recordsOf(await (await inputOf(process, name)).text()));
  return patterns;
}

export function matcherOf(
  patterns: string[],
  dialect: Dialect | 'fixed',
  options: Options,
  ignoreCase: boolean,
): Matcher {
  const isPosix = dialect !== 'perl' && dialect !== 'rust';
  if (patterns.length > 1 && dialect !== 'fixed' && patterns.slice(1).some((one) => /\\[1-9]/.test(one)))
    throw unsupported('A back-reference in any pattern but the first');
  const any = patterns.map((one) => (dialect === 'fixed' ? literal(one) : translate(one, dialect))).join('|');
  const source =
    patterns.length === 0
      ? '[]'
      : options.has('x')
        ? `(?<![^\\n])(?:${any})(?![^\\n])`
        : options.has('w')
          ? `${NO_WORD_BEFORE}(?:${any})${NO_WORD_AFTER}`
          : any;
  const anyCase = ignoreCase || (!isPosix && patterns.some((one) => /^\(\?[ms]*i/.test(one)));
  return new Matcher(source, (anyCase ? 'i' : '') + (source.includes('(?<kept>)') ? 'd' : ''), isPosix);
}

export const grep: Program = async (process) => {
  const options = parseOptions(
    process.args.flatMap((arg, at, all) => {
      if (all.slice(0, at).includes('--') || /^-\w*[efmABC]$/.test(all[at - 1] ?? '')) return [arg];
      return [
        { '--binary-files=without-match': '-I', '--binary-files=text': '-a' }[arg] ??
          arg.replace(/^-(?=\d+$)/, '-C'),
      ];
    }),
    OPTIONS,
  );
  const { has, operands } = options;
  assertNoColor(options);
  if ((options.get('binary-files') ?? 'binary') !== 'binary')
    throw unsupported('This form of --binary-files');
  const kind = options.last('E', 'F', 'G', 'P') ?? process.name.charAt(0).toUpperCase();
  const dialect = ({ E: 'extended', F: 'fixed', P: 'perl' } as const)[kind] ?? 'basic';
  const patterns = (await patternsOf(process, options)).flatMap((one) => one.split('\n'));
  const listed = ({ l: 'name', L: 'name if none' } as const)[options.last('l', 'L') ?? ''];
  const search: Search = {
    matcher: matcherOf(patterns, dialect, options, has('i')),
    options,
    shows: has('q') ? 'nothing' : (listed ?? (has('c') ? 'count' : 'lines')),
    numbered: has('n'),
    end: has('z') ? '\0' : '\n',
    afterName: has('Z') ? '\0' : undefined,
  };
  const rules = options.given
    .filter(([name]) => /^(in|ex)clude$/.test(name))
    .map(([name, glob]) => ({ wanted: name === 'include', matches: globTest(glob) }));
  const isWanted = (name: string): boolean =>
    rules.findLast(({ matches }) => matches(name))?.wanted ?? !rules[0]?.wanted;
  const skipped = options.all('exclude-dir').map((glob) => globTest(glob.replace(/\/+$/, '')));
  const isRecursive = has('r') || has('R');
  const quiet = has('s') ? { ...process, stderr: () => {} } : process;
  let [found, failed] = [false, 0];

  async function searchFile(name: string, isOneOfMany: boolean, input?: Input): Promise<void> {
    if (found && has('q')) return;
    const label = name === '-' ? '(standard input)' : name;
    const shown = (options.last('H', 'h') ?? (isOneOfMany ? 'H' : 'h')) === 'H' ? label : undefined;
    const hits = await searchLines(process, search, input ?? (await inputOf(process, name)), shown);
    found ||= hits !== 0;
    if (hits < 0) process.stderr(`grep: ${label}: binary file matches\n`);
    if (search.shows === 'count')
      process.stdout(`${shown === undefined ? '' : shown + (search.afterName ?? ':')}${hits}\n`);
    if (search.shows === (hits ? 'name' : 'name if none')) process.stdout(label + (search.afterName ?? '\n'));
  }

  async function filesBelow(list: Lister, prefix: string, trail: string[]): Promise<Walked[]> {
    const [directory = '/', ...above] = trail;
    if (above.includes(directory)) return [];
    const lists = (await list(directory)).map(async (entry) => {
      const { name, link } = entry;
      if (link && !has('R')) return [];
      if (entry.kind === 'file')
        return isWanted(name) ? [{ shown: below(prefix, name), directory, entry }] : [];
      return skipped.some((matches) => matches(name))
        ? []
        : filesBelow(list, below(prefix, name), [link ?? childOf(directory, name), ...trail]);
    });
    return (await Promise.all(lists)).flat();
  }

  const code = await forEach(
    quiet,
    operands.length > 0 ? operands : [isRecursive ? '' : '-'],
    async (name) => {
      const isStream = name === '-' || deviceAt(process, name);
      const isImplied = name === '' && operands.length === 0;
      if (isStream || !isRecursive || (!isImplied && (await statOf(process, name)).kind === 'file'))
        return (
          (isStream || isWanted(name) || isWanted(baseName(name))) &&
          (isStream || !rules.some(({ wanted, matches }) => !wanted && matches(baseName(name)))) &&
          searchFile(name, operands.length > 1)
        );
      if (!isImplied && skipped.some((matches) => matches(baseName(name)))) return undefined;
      const { real } = await statOf(process, name || '.');
      const files = await filesBelow(await listerBelow(process, real), name, [real]);
      failed |= await searchAll(quiet, search, files, (one, input) => searchFile(one, true, input));
      return undefined;
    },
  );
  return found && has('q') ? 0 : code || failed ? 2 : Number(!found);
};
