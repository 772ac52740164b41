import picomatch from 'picomatch';
import { isInside } from '@/base/paths';
import { isInGitDirectory } from '@/core/workspace/guards';
import { globTest, isGlob } from '@/sandbox/shell/patterns/glob';
import type { Options } from '@/sandbox/shell/program';
import { gitError } from './errors';
import { isHidden, pathOf, type Repository } from './repository';
import { resolve, splitRange, unknownRevision } from './revisions';

const MAGIC = ['top', 'exclude', 'literal', 'glob', 'icase'];

interface Pattern {
  written: string;
  /** From the root. */
  name: string;
  excludes: boolean;
  /** All that it matches starts with this. */
  stem: string;
  matches: (name: string) => boolean;
}

/** The files that a command's paths pick, as in gitglossary(7). Names are from the root. */
export interface Pathspec {
  patterns: Pattern[];
  /** A secret is never picked. */
  has: (name: string) => boolean;
  /** The secrets that `has` was asked about, and would have picked. */
  hidden: Set<string>;
  /** False if nothing in this directory is picked. */
  enters: (directory: string) => boolean;
}

/** A path as it is typed in the current directory, as a name from the root. */
export function nameFrom(repository: Repository, typed: string, prefix = repository.prefix): string {
  const { root } = repository;
  const parts: string[] = [];
  for (const part of (typed.startsWith('/') ? typed : `${root}/${prefix}${typed}`).split('/')) {
    if (part === '..') parts.pop();
    else if (part && part !== '.') parts.push(part);
  }
  const path = `/${parts.join('/')}`;
  if (path !== root && !isInside(path, root)) throw gitError(`'${typed}' is outside repository at '${root}'`);
  if (isInGitDirectory(path)) throw gitError(`'${typed}' is inside .git`);
  return path.slice(root.length + 1);
}

/** A name from the root, as it is typed in the current directory. */
export function fromHere({ prefix }: Repository, name: string): string {
  let shared = prefix;
  while (!name.startsWith(shared)) shared = shared.replace(/[^/]+\/$/, '');
  return prefix.slice(shared.length).replace(/[^/]+/g, '..') + name.slice(shared.length) || './';
}

const C_ESCAPES: Record<string, string> = { '"': '\\"', '\\': '\\\\', '\n': '\\n', '\t': '\\t' };

/** As git prints a name with `core.quotePath` off. The short status also quotes one with a space. */
export function quoteName(name: string, needsQuotes = /["\\\n\t]/): string {
  return needsQuotes.test(name) ? `"${name.replace(/["\\\n\t]/g, (one) => C_ESCAPES[one] ?? one)}"` : name;
}

function patternOf(repository: Repository, written: string): Pattern {
  const [, long, signs = '', rest = ''] = /^(?::\(([^)]*)\)|:([/!^]*):?)?(.*)$/s.exec(written) ?? [];
  const magic = [
    ...(long?.split(',') ?? []),
    ...signs.split('').map((sign) => (sign === '/' ? 'top' : 'exclude')),
  ];
  const unknown = magic.find((word) => !MAGIC.includes(word));
  if (unknown !== undefined) throw gitError(`The pathspec magic '${unknown}' is not supported here.`);
  const fold = (text: string): string => (magic.includes('icase') ? text.toLowerCase() : text).normalize();
  const name = nameFrom(repository, rest, magic.includes('top') ? '' : repository.prefix);
  const own = fold(name);
  const isWild = !magic.includes('literal') && isGlob(rest);
  const wild =
    isWild &&
    (magic.includes('glob') ? picomatch(own, { dot: true, nobrace: true, noext: true }) : globTest(own));
  return {
    written,
    name,
    excludes: magic.includes('exclude'),
    stem: magic.includes('icase') ? '' : isWild ? own.replace(/[*?[\\].*/s, '') : own,
    matches(given) {
      const one = fold(given);
      return own === '' || one === own || one.startsWith(`${own}/`) || (wild && wild(one));
    },
  };
}

export function pathspecOf(repository: Repository, written: string[]): Pathspec {
  const patterns = written.map((one) => patternOf(repository, one));
  const [wanted, unwanted] = [
    patterns.filter((one) => !one.excludes),
    patterns.filter((one) => one.excludes),
  ];
  const hidden = new Set<string>();
  return {
    patterns: wanted,
    hidden,
    has(name) {
      if (wanted.length > 0 && !wanted.some(({ matches }) => matches(name))) return false;
      if (unwanted.some(({ matches }) => matches(name))) return false;
      return !(isHidden(repository, name) && hidden.add(name));
    },
    enters: (directory) =>
      wanted.length === 0 ||
      wanted.some(
        ({ stem }) => stem.startsWith(directory.normalize()) || directory.normalize().startsWith(stem),
      ),
  };
}

export const literally = (name: string): string => `:(top,literal)${name}`;

/** As git, a command that changes files fails if one of its paths names nothing. */
export async function assertAllMatch(
  repository: Repository,
  { patterns }: Pathspec,
  names: string[],
  known = 'file(s) known to git',
): Promise<void> {
  for (const { written, name, matches } of patterns) {
    // This refuses a secret, by its name.
    if (isHidden(repository, name)) await repository.workspace.statTrue(pathOf(repository, name));
    if (!names.some(matches)) throw gitError(`pathspec '${written}' did not match any ${known}`);
  }
}

export async function isRevision(repository: Repository, written: string): Promise<boolean> {
  const [from, , to] = splitRange(written) ?? [written.replace(/^\^/, '')];
  return Boolean((await resolve(repository, from)) && (to === undefined || (await resolve(repository, to))));
}

/** Without `--`, the revisions come first, and what follows has to be a file or a pattern. */
export async function splitOperands(
  repository: Repository,
  { operands, dashes }: Options,
): Promise<{ revisions: string[]; paths: string[] }> {
  let count = dashes ?? 0;
  if (dashes === undefined) {
    while (count < operands.length && (await isRevision(repository, operands[count] ?? ''))) count++;
    for (const path of operands.slice(count)) {
      if (path.startsWith(':') || isGlob(path)) continue;
      const stat = path.includes(':')
        ? null
        : await repository.workspace.statTrue(pathOf(repository, nameFrom(repository, path)));
      if (!stat) throw unknownRevision(path);
    }
  }
  return { revisions: operands.slice(0, count), paths: operands.slice(count) };
}
