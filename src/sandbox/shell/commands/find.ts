import { childOf } from '@/base/paths';
import type { Entry, FileStat } from '@/sandbox/kernel/calls';
import { pathOf, statOf } from '@/sandbox/shell/io/files';
import { CONVERSION, conversionOf, padded, unescaped } from '@/sandbox/shell/io/format';
import { globTest } from '@/sandbox/shell/patterns/glob';
import { Matcher } from '@/sandbox/shell/patterns/matcher';
import { translate } from '@/sandbox/shell/patterns/regex';
import { forEach, unsupported, type Process, type Program } from '@/sandbox/shell/program';
import { formatDate, parseDate } from './date';
import {
  below,
  directoryName,
  entriesOf,
  entryOf,
  isDirectory,
  lastName,
  linkText,
  listerBelow,
  type Lister,
} from './walk';

type Visit = Entry & { root: string; depth: number; pruned?: boolean };
type Test = (visit: Visit) => Promise<boolean> | boolean;

const UNITS: Record<string, number> = { c: 1, w: 2, b: 512, '': 512, k: 1024, M: 1024 ** 2, G: 1024 ** 3 };

const typeOf = ({ kind, link }: Entry): string => (link ? 'l' : kind === 'file' ? 'f' : 'd');

/** For `+3`, `-3` and `3`. */
function comparisonOf(text: string): (value: number) => boolean {
  const [, sign, digits] = /^([-+]?)(\d+(?:\.\d+)?)$/.exec(text) ?? [];
  if (!digits) throw new Error(`invalid argument \`${text}'`);
  return (value) => Math.sign(value - Number(digits)) === Number(sign && `${sign}1`);
}

function printerOf(process: Process, format: string): Test {
  const stat = ({ name }: Visit): Promise<FileStat> => statOf(process, name);
  const fields: Record<string, (visit: Visit) => Promise<string | number> | string | number> = {
    '%': () => '%',
    p: ({ name }) => name,
    f: ({ name }) => lastName(name),
    h: ({ name }) => directoryName(name),
    d: ({ depth }) => depth,
    y: typeOf,
    H: ({ root }) => root,
    P: ({ name, root }) => name.slice(root.length).replace(/^\//, ''),
    s: async (visit) => (await stat(visit)).size,
    l: (visit) => (visit.link ? linkText(process, visit) : ''),
  };
  const tokens = [
    ...format.matchAll(new RegExp(`${CONVERSION.source.replace('[hlLjzt]*([^]?)', '(T?[^]?)')}|[^%]+`, 'g')),
  ].map((match) => {
    if (match[0][0] !== '%') return () => unescaped(match[0]);
    const conversion = conversionOf(match, () => 0);
    const [letter = '', part] = conversion.letter;
    const time = { '@': '%s.%N0', '+': '%F+%T.%N0', S: '%S.%N0', T: '%T.%N0' }[part ?? ''] ?? `%${part}`;
    const field = part
      ? async (visit: Visit) => formatDate(time, (await stat(visit)).modifiedAt, process.env.TZ)
      : fields[letter];
    if (!field) throw unsupported(`${match[0]} in -printf`);
    return async (visit: Visit) =>
      padded(String(await field(visit)).slice(0, conversion.precision), conversion);
  });
  return async (visit) => (
    process.stdout((await Promise.all(tokens.map(async (token) => token(visit)))).join('')),
    true
  );
}

export const find: Program = async (process) => {
  const args = [...process.args];
  const follow = /^-[LHP]$/.test(args[0] ?? '') ? args.shift() : '-P';
  const first = args.findIndex((arg) => /^(-.|[(!]$)/.test(arg));
  const roots = args.splice(0, first < 0 ? args.length : first);
  const settings = {
    min: 0,
    max: Infinity,
    childrenFirst: false,
    acts: false,
    prunes: false,
    quit: false,
    failed: false,
    syntax: 'emacs',
  };
  const batches: { command: string[]; names: string[] }[] = [];
  const take = (...words: string[]): boolean => words.includes(args[0] ?? '') && args.shift() !== undefined;
  const stat = ({ name }: Visit): Promise<FileStat> => statOf(process, name);
  const always: Test = () => true;

  function execute(inDirectory: boolean): Test {
    const end = args.findIndex((arg, at) => arg === ';' || (arg === '+' && args[at - 1] === '{}'));
    if (end < 1) throw new Error("missing argument to `-exec'");
    const command = args.splice(0, end);
    if (args.shift() === '+') {
      if (inDirectory) throw unsupported('-execdir … +');
      const names: string[] = [];
      batches.push({ command: command.slice(0, -1), names });
      return ({ name }) => names.push(name) > 0;
    }
    return async ({ name }) => {
      const argv = command.map((word) => word.split('{}').join(inDirectory ? `./${lastName(name)}` : name));
      return (
        (await process.start(
          argv,
          inDirectory ? { directory: pathOf(process, directoryName(name)) } : {},
        )) === 0
      );
    };
  }

  async function primary(): Promise<Test> {
    const word = args.shift() ?? '';
    const value = (): string => {
      if (args.length === 0) throw new Error(`missing argument to \`${word}'`);
      return args.shift() ?? '';
    };
    settings.acts ||= /^-(print[0f]?|exec(dir)?|delete)$/.test(word);
    switch (word) {
      case '(': {
        const test = await either();
        if (!take(')')) throw new Error("invalid expression; expected a ')'");
        return test;
      }
      case '!':
      case '-not': {
        const test = await primary();
        return async (visit) => !(await test(visit));
      }
      case '-name':
      case '-iname':
      case '-path':
      case '-ipath':
      case '-wholename':
      case '-iwholename': {
        const matches = globTest(value(), word[1] === 'i');
        return word.endsWith('path') || word.includes('whole')
          ? ({ name }) => matches(name)
          : ({ name }) => matches(lastName(name));
      }
      case '-regex':
      case '-iregex': {
        const pattern =
          settings.syntax === 'emacs'
            ? value().replace(/\\?[+?]|\\[^]|\[\^?\]?[^\]]*\]/g, (one) =>
                /^[+?]$/.test(one) ? `\\${one}` : one.replace(/^\\(?=[+?{}])/, ''),
              )
            : value();
        const matcher = new Matcher(
          `^(?:${translate(pattern, /extended|egrep|awk/.test(settings.syntax) ? 'extended' : 'basic')})$`,
          word[1] === 'i' ? 'i' : '',
        );
        return ({ name }) => matcher.test(name);
      }
      case '-type': {
        const types = value();
        if (!/^[fdlbcps](,[fdlbcps])*$/.test(types)) throw new Error(`Unknown argument to -type: ${types}`);
        return (visit) => types.includes(typeOf(visit));
      }
      case '-size': {
        const [, count = '', unit = ''] = /^(.*?)([cwbkMG]?)$/.exec(value()) ?? [];
        const holds = comparisonOf(count);
        return async (visit) => holds(Math.ceil((await stat(visit)).size / (UNITS[unit] ?? 1)));
      }
      case '-mtime':
      case '-mmin': {
        const holds = comparisonOf(value());
        return async (visit) => {
          const minutes = (Date.now() - (await stat(visit)).modifiedAt) / 60_000;
          return word === '-mtime'
            ? holds(Math.floor(minutes / 1440))
            : holds(minutes) || (holds(Math.ceil(minutes)) && !holds(Infinity));
        };
      }
      case '-newer':
      case '-newermt': {
        const since =
          word === '-newer'
            ? (await statOf(process, value())).modifiedAt
            : parseDate(value(), process.env.TZ);
        return async (visit) => (await stat(visit)).modifiedAt > since;
      }
      case '-empty':
        return async (visit) =>
          (isDirectory(visit) ? (await entriesOf(process, visit.name)).length : (await stat(visit)).size) ===
          0;
      case '-maxdepth':
      case '-mindepth': {
        const depth = value();
        if (!/^\d+$/.test(depth)) throw new Error(`Expected a positive decimal integer argument to ${word}`);
        return ((settings[word === '-maxdepth' ? 'max' : 'min'] = Number(depth)), always);
      }
      case '-regextype':
        return ((settings.syntax = value()), always);
      case '-depth':
        return ((settings.childrenFirst = true), always);
      case '-true':
      case '-false':
        return () => word === '-true';
      case '-prune':
        return ((settings.prunes = true), (visit) => (visit.pruned = true));
      case '-quit':
        return () => (settings.quit = true);
      case '-print':
      case '-print0':
        return ({ name }) => (process.stdout(name + (word === '-print' ? '\n' : '\0')), true);
      case '-printf':
        return printerOf(process, value());
      case '-exec':
      case '-execdir':
        return execute(word === '-execdir');
      case '-delete':
        settings.childrenFirst = true;
        return async ({ name }) => {
          const code = await forEach(
            process,
            name === '.' ? [] : [name],
            () => process.kernel.remove(pathOf(process, name)),
            () => `cannot delete '${name}'`,
          );
          settings.failed ||= code !== 0;
          return code === 0;
        };
      default:
        throw word.startsWith('-')
          ? unsupported(word)
          : new Error(`paths must precede expression: \`${word}'`);
    }
  }

  async function both(): Promise<Test> {
    const left = await primary();
    if (!take('-a', '-and') && /^(-o|-or|\)|)$/.test(args[0] ?? '')) return left;
    const right = await both();
    return async (visit) => (await left(visit)) && !settings.quit && right(visit);
  }

  async function either(): Promise<Test> {
    const left = await both();
    if (!take('-o', '-or')) return left;
    const right = await either();
    return async (visit) => (await left(visit)) || right(visit);
  }

  const test = args.length > 0 ? await either() : always;
  if (args.length > 0) throw new Error(`unexpected \`${args[0]}'`);
  if (settings.prunes && process.args.includes('-delete') && !process.args.includes('-depth'))
    throw new Error('-delete turns on -depth, with which -prune does nothing.');

  const isLive = process.args.some((arg) => /^-(exec(dir)?|delete)$/.test(arg));

  async function apply(visit: Visit): Promise<void> {
    if (visit.depth < settings.min || settings.quit) return;
    if ((await test(visit)) && !settings.acts && !settings.quit)
      process.stdout(`${visit.name}
`);
  }

  /** `trail` has the real paths of the entry and of the directories above it. */
  async function walk(visit: Visit, list: Lister, [real = '/', ...above]: string[]): Promise<void> {
    if (follow === '-L' || (follow === '-H' && visit.depth === 0)) visit.link = undefined;
    if (!settings.childrenFirst) await apply(visit);
    if (isDirectory(visit) && !visit.pruned && visit.depth < settings.max && !settings.quit) {
      if (above.includes(real))
        return (
          (settings.failed = true),
          process.stderr(`find: File system loop detected at '${visit.name}'
`)
        );
      const [listing, depth] = [list(real), visit.depth + 1];
      const entries = await listing;
      // Asked for together, the next listings come sooner.
      for (const entry of listing !== entries && depth < settings.max ? entries.filter(isDirectory) : [])
        Promise.resolve(list(childOf(real, entry.name))).catch(() => {});
      for (const { name, kind, link } of entries) {
        const child = { name: below(visit.name, name), kind, link, root: visit.root, depth };
        if (kind === 'file' && !link) await apply(child);
        else await walk(child, list, [link ?? childOf(real, name), real, ...above]);
      }
      await process.drain();
    }
    if (settings.childrenFirst) await apply(visit);
  }

  const code = await forEach(
    process,
    roots.length > 0 ? roots : ['.'],
    async (root) => {
      const { real } = await statOf(process, root);
      const known = await listerBelow(process, real);
      const list: Lister = isLive ? async (path) => (await process.kernel.list(path)) ?? [] : known;
      await walk({ ...(await entryOf(process, root)), root, depth: 0 }, list, [real]);
    },
    (root) => `‘${root}’`,
  );
  for (const { command, names } of batches)
    if (names.length > 0 && (await process.start([...command, ...names]))) settings.failed = true;
  return code || Number(settings.failed);
};
