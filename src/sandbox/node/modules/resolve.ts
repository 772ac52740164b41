import { exports, imports, type Package } from 'resolve.exports';
import { baseName, isInside, parentOf } from '@/base/paths';
import { decodeText } from '@/base/text';
import type { Entry, Found } from '@/sandbox/kernel/calls';
import { upwardFrom, wholePath } from '@/sandbox/kernel/paths';
import { STAND_IN_NAMES, STAND_INS } from '@/sandbox/kernel/stand-in-names';
import { coded } from '@/sandbox/node/errors';
import { kernel, now } from '@/sandbox/node/system';
import { aliasesOf } from './tsconfig';

export type Manifest = Package & { type?: string; main?: string; version?: string };

/** How a module is asked for. A package can have a different file for each. */
export interface Query {
  syntax: 'import' | 'require';
  /** The file that asks. */
  from: string;
  /** The endings that may be left out. */
  endings: string[];
  /** In place of the `node_modules` above `from`. */
  paths?: string[];
}

export const extraConditions: string[] = [];
export const TYPED = /\.([cm]?ts|[jt]sx)$/;
const TYPED_ENDINGS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.json'];

/** Installed packages do not change while a process runs, so what is absent there is remembered too. */
export const isInstalled = (path: string): boolean =>
  /\/node_modules\/(?!\.(?!pnpm\/))/.test(path) && !path.startsWith('/tmp/');

const listings = new Map<string, { real: string; entries: Map<string, Entry> } | null>();
const manifests = new Map<string, Manifest | null>();

/** Among installed packages, one listing answers for a whole directory. */
function find(path: string): Found | null {
  if (!isInstalled(path)) return now().find(path);
  const directory = parentOf(path);
  if (!listings.has(directory)) {
    const found = find(directory);
    const entries = found?.kind === 'directory' && now().list(found.real);
    listings.set(
      directory,
      entries ? { real: found.real, entries: new Map(entries.map((one) => [one.name, one])) } : null,
    );
  }
  const listing = listings.get(directory);
  const entry = listing?.entries.get(baseName(path));
  if (!listing || !entry) return null;
  return entry.link ? now().find(entry.link) : { kind: entry.kind, real: `${listing.real}/${entry.name}` };
}

export function manifestAt(root: string): Manifest | null {
  const known = manifests.get(root);
  if (known !== undefined) return known;
  const path = `${root}/package.json`;
  const bytes = find(path) && now().read(path);
  try {
    const manifest = bytes && (JSON.parse(decodeText(bytes)) as Manifest);
    if (manifest || isInstalled(path)) manifests.set(root, manifest);
    return manifest;
  } catch (error) {
    throw coded('ERR_INVALID_PACKAGE_CONFIG', `Invalid package config ${path}: ${(error as Error).message}`);
  }
}

/** The package that a file is part of. */
export function packageAround(file: string): { root: string; manifest: Manifest } | undefined {
  for (const root of upwardFrom(parentOf(file))) {
    if (baseName(root) === 'node_modules') break;
    const manifest = manifestAt(root);
    if (manifest) return { root, manifest };
  }
  return undefined;
}

export function modulePaths(directory: string): string[] {
  const above = upwardFrom(directory).filter((path) => baseName(path) !== 'node_modules');
  return [...above.map((path) => `${path}/node_modules`), '/node_modules'];
}

const realFile = (path: string): string | undefined =>
  find(path)?.kind === 'file' ? find(path)?.real : undefined;

function fileAmong(path: string, endings: string[]): string | undefined {
  for (const ending of ['', ...endings]) {
    const file = realFile(path + ending);
    if (file) return file;
  }
  return undefined;
}

function entryOf(directory: string, endings: string[]): string | undefined {
  if (find(directory)?.kind !== 'directory') return undefined;
  const { main } = manifestAt(directory) ?? {};
  const entry = typeof main === 'string' && main ? wholePath(directory, main) : undefined;
  return (
    (entry && (fileAmong(entry, endings) ?? fileAmong(`${entry}/index`, endings))) ??
    fileAmong(`${directory}/index`, endings)
  );
}

function fileAt(path: string, name: string, { syntax, from, endings }: Query): string | undefined {
  const isDirectory = /(^|\/)\.{0,2}$/.test(name);
  if (TYPED.test(from)) {
    // TypeScript is read as its bundlers read it: with endings left out, or with the one that a file will have.
    const source = [path.replace(/\.([cm]?)js$/, '.$1ts'), path.replace(/\.jsx?$/, '.tsx')]
      .map(realFile)
      .find(Boolean);
    return (
      (isDirectory ? undefined : (fileAmong(path, TYPED_ENDINGS) ?? source)) ?? entryOf(path, TYPED_ENDINGS)
    );
  }
  if (syntax === 'require')
    return (isDirectory ? undefined : fileAmong(path, endings)) ?? entryOf(path, endings);
  if (find(path)?.kind !== 'directory') return realFile(path);
  throw coded(
    'ERR_UNSUPPORTED_DIR_IMPORT',
    `Directory import '${path}' is not supported resolving ES modules imported from ${from}`,
  );
}

/** What a package's `exports` make of `.` or `./sub`, or its `imports` of `#name`. */
function targetOf(root: string, manifest: Manifest, entry: string, { syntax }: Query): string {
  const isOwn = entry.startsWith('#');
  try {
    const [target] =
      (isOwn ? imports : exports)(manifest, entry, {
        require: syntax === 'require',
        conditions: ['module-sync', ...extraConditions],
      }) ?? [];
    if (target) return target;
  } catch {
    // The library throws for an entry that is not there. The error below has the code that programs test for.
  }
  if (isOwn)
    throw coded(
      'ERR_PACKAGE_IMPORT_NOT_DEFINED',
      `Package import specifier "${entry}" is not defined in package ${root}/package.json`,
      TypeError,
    );
  const what =
    entry === '.' ? 'No "exports" main defined' : `Package subpath '${entry}' is not defined by "exports"`;
  throw coded('ERR_PACKAGE_PATH_NOT_EXPORTED', `${what} in ${root}/package.json`);
}

/** Packages catch this failure, and then advise to install again, which would not help. */
export function noteNativeCode(what: string): void {
  void kernel.note(`${what.replace(/.*node_modules\//, '')} is native code, which a tab cannot run`);
}

function packageFile(name: string, query: Query): string | undefined {
  if (/[-/]linux-x64\b/.test(name)) noteNativeCode(name.replace(/[-/]linux-x64.*/, ''));
  const [, packageName = '', subpath = ''] = /^((?:@[^/]+\/)?[^/]*)(.*)/s.exec(name) ?? [];
  const exported = (root: string, manifest: Manifest): string | undefined =>
    realFile(wholePath(root, targetOf(root, manifest, `.${subpath}`, query)));
  const own = packageAround(query.from);
  if (own?.manifest.exports && own.manifest.name === packageName) return exported(own.root, own.manifest);
  const paths = query.paths ?? modulePaths(parentOf(query.from));
  const isShared = isInside(query.from, STAND_INS) && STAND_IN_NAMES.some((one) => one === packageName);
  for (const modules of isShared ? [`${STAND_INS}/${packageName}/node_modules`] : paths) {
    const root = `${modules}/${packageName}`;
    const manifest = find(root) && manifestAt(root);
    if (manifest?.exports) return exported(root, manifest);
    if (!find(root) && (subpath || query.syntax === 'import')) continue;
    const file = subpath
      ? fileAt(wholePath(modules, name), name, query)
      : (fileAmong(root, query.endings) ?? entryOf(root, query.endings));
    if (file) return file;
  }
  return undefined;
}

/** The major versions of each package that hold native code, and whose stand-in can do their work. */
const REPLACED: Record<string, number> = { esbuild: 0, rollup: 4, vite: 8, 'unrs-resolver': 1 };

let hasNamedVite = false;

/** The file of the same name in a stand-in, if the file is code of a package that cannot run here. */
export function withStandIn(file: string): string {
  const [, root = '', name = '', inner] =
    /^(.*\/node_modules\/([^/]+))\/(.*\.[cm]?js|bin\/.*)$/.exec(file) ?? [];
  if (!Object.hasOwn(REPLACED, name) || isInside(file, STAND_INS)) return file;
  const isNative = parseInt(manifestAt(root)?.version ?? '') >= (REPLACED[name] ?? 0);
  const standIn = isNative && realFile(`${STAND_INS}/${name}/node_modules/${name}/${inner}`);
  if (standIn && name === 'vite' && inner === 'dist/node/index.js' && !hasNamedVite) {
    hasNamedVite = true;
    void kernel.note('Vite 8 needs native code, so Vite 7 stood in for it');
  }
  return standIn || file;
}

/** The real path of the file that a name leads to. */
export function resolveFile(name: string, query: Query): string | undefined {
  if (/^(\/|\.\.?(\/|$))/.test(name)) return fileAt(wholePath(parentOf(query.from), name), name, query);
  const aliases =
    TYPED.test(query.from) && !isInstalled(query.from) ? aliasesOf(name, query.from, resolveFile) : [];
  const aliased = aliases.map((path) => fileAt(path, name, query)).find(Boolean);
  if (aliased) return aliased;
  const own = name.startsWith('#') ? packageAround(query.from) : undefined;
  if (!own?.manifest.imports) return packageFile(name, query);
  const target = targetOf(own.root, own.manifest, name, query);
  return target.startsWith('.')
    ? realFile(wholePath(own.root, target))
    : packageFile(target, { ...query, from: `${own.root}/package.json` });
}

/** What to add to "Cannot find module", where the cause is particular to the sandbox. */
export function adviceOn(from: string): string {
  const isZipped = upwardFrom(parentOf(from)).some((root) => find(`${root}/.pnp.cjs`));
  return isZipped
    ? "\nYarn's Plug'n'Play is not available in Deskhand's sandbox. Install with `nodeLinker: node-modules`."
    : '';
}
