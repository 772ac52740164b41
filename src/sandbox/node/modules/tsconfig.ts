import { parse } from 'jsonc-parser';
import { parentOf } from '@/base/paths';
import { decodeText } from '@/base/text';
import { upwardFrom, wholePath } from '@/sandbox/kernel/paths';
import { now } from '@/sandbox/node/system';
import type { resolveFile } from './resolve';

export interface CompilerOptions {
  paths?: Record<string, string[]>;
  /** Whole, unlike in the file. */
  baseUrl?: string;
  /** The directory of the file that set `paths`. */
  pathsBase?: string;
  jsx?: string;
  jsxFactory?: string;
  jsxFragmentFactory?: string;
  jsxImportSource?: string;
  verbatimModuleSyntax?: boolean;
}

type Resolve = typeof resolveFile;

const byDirectory = new Map<string, CompilerOptions>();

function read(file: string, resolve: Resolve, seen: string[] = []): CompilerOptions {
  const text = decodeText(now().read(file) ?? new Uint8Array());
  const { extends: bases = [], compilerOptions: own = {} } = (parse(text) ?? {}) as {
    extends?: string | string[];
    compilerOptions?: CompilerOptions;
  };
  const inherited = [bases].flat().flatMap((name) => {
    const query = { syntax: 'require' as const, from: file, endings: ['.json'] };
    const base = [name, `${name}/tsconfig.json`]
      .map((one) => resolve(one, query))
      .find((path) => path?.endsWith('.json'));
    return base && !seen.includes(base) ? read(base, resolve, [...seen, file]) : [];
  });
  const directory = parentOf(file);
  return Object.assign(
    {},
    ...inherited,
    own,
    own.paths && { pathsBase: directory },
    own.baseUrl && { baseUrl: wholePath(directory, own.baseUrl) },
  ) as CompilerOptions;
}

/** Those of the nearest tsconfig.json, with what it extends. */
export function compilerOptionsOf(file: string, resolve: Resolve): CompilerOptions {
  const directory = parentOf(file);
  let options = byDirectory.get(directory);
  if (!options) {
    const nearest = upwardFrom(directory)
      .map((root) => `${root}/tsconfig.json`)
      .find((path) => now().find(path));
    byDirectory.set(directory, (options = nearest ? read(nearest, resolve) : {}));
  }
  return options;
}

/** Where `paths` and `baseUrl` say to look for a name, best first. */
export function aliasesOf(name: string, from: string, resolve: Resolve): string[] {
  const { paths = {}, baseUrl, pathsBase = '/' } = compilerOptionsOf(from, resolve);
  const [best] = Object.entries(paths)
    .flatMap(([pattern, targets]) => {
      const [start = '', end] = pattern.split('*');
      if (end === undefined) return pattern === name ? { rank: Infinity, targets } : [];
      const middle = name.slice(start.length, name.length - end.length);
      return start + middle + end === name
        ? { rank: start.length, targets: targets.map((target) => target.replace('*', () => middle)) }
        : [];
    })
    .sort((a, b) => b.rank - a.rank);
  return [
    ...(best?.targets ?? []).map((target) => wholePath(baseUrl ?? pathsBase, target)),
    ...(baseUrl ? [wholePath(baseUrl, name)] : []),
  ];
}
