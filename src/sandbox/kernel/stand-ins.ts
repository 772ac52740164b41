import { unzipSync } from 'fflate';
import type { Bytes, DirectoryEntry } from '@/base/entries';
import { baseName, isInside, parentOf, segmentsOf } from '@/base/paths';
import { SystemError } from './errors';
import type { Host } from './protocol';
import { STAND_IN_NAMES, STAND_INS, type StandIn } from './stand-in-names';

export type Storage = Pick<Host, 'stat' | 'list' | 'read' | 'write' | 'makeDirectory' | 'remove'> & {
  isUnlisted: (path: string) => boolean;
};

/** By whole path: a file's bytes, or a directory's entries. */
type Tree = Map<string, Bytes | DirectoryEntry[]>;

async function unpack(root: string, zip: Blob): Promise<Tree> {
  const tree: Tree = new Map([[root, []]]);
  function add(path: string, content: Bytes | DirectoryEntry[]): void {
    if (!tree.has(parentOf(path))) add(parentOf(path), []);
    tree.set(path, content);
    const kind = Array.isArray(content) ? 'directory' : 'file';
    (tree.get(parentOf(path)) as DirectoryEntry[]).push({ name: baseName(path), kind });
  }
  for (const [name, bytes] of Object.entries(unzipSync(new Uint8Array(await zip.arrayBuffer()))))
    add(`${root}/${name}`, bytes as Bytes);
  return tree;
}

export function withStandIns(host: Host): Storage {
  const trees = new Map<string, Promise<Tree>>();
  const isOurs = (path: string): boolean => isInside(path, STAND_INS);
  const directories = (names: readonly string[]): DirectoryEntry[] =>
    names.map((name) => ({ name, kind: 'directory' }));

  async function at(path: string): Promise<Bytes | DirectoryEntry[] | undefined> {
    const [, name = ''] = segmentsOf(path);
    if (!STAND_IN_NAMES.includes(name as StandIn)) return undefined;
    const tree = trees.get(name) ?? host.part(name).then((zip) => unpack(`${STAND_INS}/${name}`, zip));
    trees.set(name, tree);
    return (await tree).get(path);
  }

  const changing =
    <Rest extends unknown[]>(change: (path: string, ...rest: Rest) => Promise<void>) =>
    (path: string, ...rest: Rest): Promise<void> =>
      isOurs(path) ? Promise.reject(new SystemError('EROFS', path)) : change(path, ...rest);

  return {
    isUnlisted: (path) => path === STAND_INS,
    async list(path) {
      if (path === '/') return [...((await host.list(path)) ?? []), ...directories([baseName(STAND_INS)])];
      if (path === STAND_INS) return directories(STAND_IN_NAMES);
      if (!isOurs(path)) return host.list(path);
      const content = await at(path);
      return Array.isArray(content) ? content : null;
    },
    async stat(path) {
      if (!isOurs(path)) return host.stat(path);
      const content = await at(path);
      return content instanceof Uint8Array ? { kind: 'file', size: content.length, modifiedAt: 0 } : null;
    },
    async read(path) {
      if (!isOurs(path)) return host.read(path);
      const content = await at(path);
      return content instanceof Uint8Array ? content : null;
    },
    write: changing(host.write),
    makeDirectory: changing(host.makeDirectory),
    remove: changing(host.remove),
  };
}
