import { md5 } from '@noble/hashes/legacy.js';
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { wholePath } from './paths';

type Versions = Record<string, string | { version: string }>;
type Dependent = Partial<Record<'dependencies' | 'devDependencies' | 'optionalDependencies', Versions>>;

/** `node_modules/.pnpm/lock.yaml`. Before version 9, `packages` holds the dependencies, and a lone project is the top level. */
export interface PnpmLock extends Dependent {
  importers?: Record<string, Dependent>;
  snapshots?: Record<string, Dependent>;
  packages?: Record<string, Dependent>;
}

/** `node_modules/.modules.yaml`. */
export interface PnpmModules {
  hoistedDependencies?: Record<string, Record<string, 'public' | 'private'>>;
}

function base32(bytes: Uint8Array): string {
  const bits = [...bytes].map((byte) => byte.toString(2).padStart(8, '0')).join('');
  return bits.replace(/.{1,5}/g, (five) =>
    'abcdefghijklmnopqrstuvwxyz234567'.charAt(parseInt(five.padEnd(5, '0'), 2)),
  );
}

/** A name that is long, or has capitals, is cut and ends with its hash: MD5 up to pnpm 9, and SHA-256 since. */
function storeNameOf(id: string, stored: Set<string>, byHash: Map<string, string>): string | undefined {
  const name = id
    .replace(/^\//, '')
    .replace(/[\\/:*?"<>|#]/g, '+')
    .replace(/\)$/, '')
    .replace(/\)\(|\(|\)/g, '_');
  if (stored.has(name)) return name;
  const bytes = utf8ToBytes(name);
  return byHash.get(bytesToHex(sha256(bytes)).slice(0, 32)) ?? byHash.get(base32(md5(bytes)));
}

/** Every link that pnpm made below `root`, as its path and its target. `stored` are the names in `node_modules/.pnpm`. */
export function pnpmLinks(
  root: string,
  lock: PnpmLock,
  modules: PnpmModules,
  stored: Set<string>,
): [string, string][] {
  const store = `${root}/node_modules/.pnpm`;
  const byHash = new Map([...stored].map((name) => [name.slice(name.lastIndexOf('_') + 1), name]));
  const packages = lock.snapshots ?? lock.packages ?? {};
  const links: [string, string][] = [];

  function homeOf(id: string): string | undefined {
    const name = storeNameOf(id, stored, byHash);
    return name && `${store}/${name}/node_modules`;
  }
  function link(path: string, id: string): void {
    const home = homeOf(id);
    if (home) links.push([path, `${home}/${/^\/?(@?[^@]+)/.exec(id)?.[1]}`]);
  }
  function linkAll(
    directory: string,
    owner: string,
    { dependencies, devDependencies, optionalDependencies }: Dependent,
  ): void {
    for (const [name, wanted] of Object.entries({
      ...dependencies,
      ...devDependencies,
      ...optionalDependencies,
    })) {
      const version = typeof wanted === 'object' ? wanted.version : String(wanted);
      if (version.startsWith('link:'))
        links.push([`${directory}/${name}`, wholePath(owner, version.slice(5))]);
      // The version of an alias is the whole id of another package.
      else link(`${directory}/${name}`, version in packages ? version : `${name}@${version}`);
    }
  }

  for (const [id, aliases] of Object.entries(modules.hoistedDependencies ?? {})) {
    for (const [alias, reach] of Object.entries(aliases)) {
      const path = `${reach === 'public' ? root : store}/node_modules/${alias}`;
      if (lock.importers?.[id]) links.push([path, wholePath(root, id)]);
      else link(path, id);
    }
  }
  for (const [id, dependent] of Object.entries(packages)) {
    const home = homeOf(id);
    if (home) linkAll(home, root, dependent);
  }
  for (const [path, dependent] of Object.entries(lock.importers ?? { '.': lock }))
    linkAll(`${wholePath(root, path)}/node_modules`, wholePath(root, path), dependent);
  return links;
}
