import { parse as parseYaml } from 'yaml';
import type { DirectoryEntry } from '@/base/entries';
import { baseName, childOf, parentOf, relativeTo } from '@/base/paths';
import { decodeText } from '@/base/text';
import type { FileCalls } from './calls';
import { upwardFrom, wholePath } from './paths';
import { pnpmLinks, type PnpmLock, type PnpmModules } from './pnpm-links';
import { directoriesMatching, patternsOf, type Workspaces } from './workspace-globs';

/** Names with their targets. */
type Links = Map<string, string>;

interface Manifest {
  name?: string;
  bin?: string | Record<string, string>;
  workspaces?: Workspaces;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

/** `node_modules/.package-lock.json`. */
interface NpmLock {
  packages?: Record<string, Manifest & { link?: boolean; resolved?: string }>;
}

interface Source extends Pick<FileCalls, 'list' | 'read'> {
  /** A directory's entries without any link. */
  stored: (directory: string) => Promise<DirectoryEntry[]>;
}

/** The browser sees no symbolic link. Those that a package manager makes are worked out from its records. */
export class PackageLinks {
  private readonly projects = new Map<string, Promise<Map<string, Links>>>();
  private readonly launchers = new Map<string, Promise<Links>>();

  constructor(private readonly source: Source) {}

  /** `name` is the one entry that is asked for, if only one is. */
  async in(directory: string, name?: string): Promise<Links | undefined> {
    if (directory.endsWith('/node_modules/.bin'))
      return once(this.launchers, directory, () => this.launchersIn(parentOf(directory)));
    if (!/\/node_modules(\/@[^/]+)?$/.test(directory) || name?.startsWith('.')) return undefined;
    for (const root of upwardFrom(directory.slice(0, directory.indexOf('/node_modules')))) {
      const links = (await once(this.projects, root, () => this.linksOf(root))).get(directory);
      if (links) return links;
    }
    return undefined;
  }

  private async has(directory: string, name: string): Promise<boolean> {
    return (await this.source.stored(directory)).some((entry) => entry.name === name);
  }

  /** A record that is absent or broken says nothing. Whoever reads it as a file is told what is wrong with it. */
  private async record<T>(
    path: string,
    parse: (text: string) => unknown = JSON.parse,
  ): Promise<T | undefined> {
    if (!(await this.has(parentOf(path), baseName(path)))) return undefined;
    const bytes = await this.source.read(path);
    try {
      return bytes ? ((parse(decodeText(bytes)) as T | null) ?? undefined) : undefined;
    } catch {
      return undefined;
    }
  }

  /** By the directory that holds them. */
  private async linksOf(root: string): Promise<Map<string, Links>> {
    const directories = new Map<string, Links>();
    if (!(await this.has(root, 'node_modules'))) return directories;
    for (const [path, target] of await this.madeBelow(root)) {
      const links = directories.get(parentOf(path)) ?? new Map<string, string>();
      directories.set(parentOf(path), links.set(baseName(path), target));
    }
    return directories;
  }

  private async madeBelow(root: string): Promise<[string, string][]> {
    const modules = `${root}/node_modules`;
    const pnpm = await this.record<PnpmLock>(`${modules}/.pnpm/lock.yaml`, parseYaml);
    if (pnpm) {
      const stored = new Set((await this.source.stored(`${modules}/.pnpm`)).map(({ name }) => name));
      return pnpmLinks(
        root,
        pnpm,
        (await this.record<PnpmModules>(`${modules}/.modules.yaml`, parseYaml)) ?? {},
        stored,
      );
    }
    const npm = await this.record<NpmLock>(`${modules}/.package-lock.json`);
    if (npm) {
      return Object.entries(npm.packages ?? {}).flatMap(([path, { link, resolved }]) =>
        link && resolved !== undefined ? [[wholePath(root, path), wholePath(root, resolved)]] : [],
      );
    }
    // Yarn keeps no list of its links. They are the workspaces, and what the manifest links by hand.
    const { workspaces, dependencies, devDependencies } =
      (await this.record<Manifest>(`${root}/package.json`)) ?? {};
    const links = Object.entries({ ...dependencies, ...devDependencies }).flatMap(
      ([name, range]): [string, string][] =>
        /^(link|portal):/.test(range)
          ? [[`${modules}/${name}`, wholePath(root, range.replace(/^\w+:/, ''))]]
          : [],
    );
    for (const directory of await directoriesMatching(this.source.stored, root, patternsOf(workspaces))) {
      const name = (await this.record<Manifest>(`${directory}/package.json`))?.name;
      if (name) links.push([`${modules}/${name}`, directory]);
    }
    return links;
  }

  private async launchersIn(modules: string): Promise<Links> {
    const locked = (await this.record<NpmLock>(`${modules}/.package-lock.json`))?.packages;
    const packagesIn = async (directory: string): Promise<{ name: string; home: string }[]> => {
      const entries = ((await this.source.list(directory)) ?? []).filter(({ name }) => !name.startsWith('.'));
      const found = entries.map(async ({ name, link }) =>
        name.startsWith('@')
          ? packagesIn(childOf(directory, name))
          : [{ name: relativeTo(modules, childOf(directory, name)), home: link ?? childOf(directory, name) }],
      );
      return (await Promise.all(found)).flat();
    };
    const launchers = (await packagesIn(modules)).map(async ({ name, home }) => {
      const known = locked?.[`node_modules/${name}`];
      const { bin = {} } =
        (known && !known.link ? known : await this.record<Manifest>(`${home}/package.json`)) ?? {};
      return Object.entries(typeof bin === 'string' ? { [name]: bin } : (bin ?? {})).map(
        ([command, file]) => ({
          command: baseName(command),
          target: wholePath(home, file),
          isNamesake: baseName(command) === baseName(name),
        }),
      );
    });
    // Where two packages offer one command, the package of that name gets it.
    const all = (await Promise.all(launchers))
      .flat()
      .sort((a, b) => Number(a.isNamesake) - Number(b.isNamesake));
    return new Map(all.map(({ command, target }) => [command, target]));
  }
}

function once<T>(cache: Map<string, T>, key: string, make: () => T): T {
  const value = cache.get(key) ?? make();
  cache.set(key, value);
  return value;
}
