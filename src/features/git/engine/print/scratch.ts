import { createGit, MemoryFileSystem, type ObjectStore, type RawObject } from 'just-git';
import { gitError } from '@/features/git/engine/errors';
import { entryIn } from '@/features/git/engine/history';
import type { Repository } from '@/features/git/engine/repository';
import { formatCommit, TREE, type Commit } from '@/features/git/engine/store/formats';
import { decode, encode } from '@/features/git/engine/store/git-files';
import { oidOf } from '@/features/git/engine/store/objects';

export const NOBODY = { name: 'Not Committed Yet', email: 'not.committed.yet', time: 0, zone: '+0000' };

/** A file's content with placeholders for its secrets, for whatever is printed. */
export async function covered({ context }: Repository, bytes: Uint8Array): Promise<Uint8Array> {
  if (bytes.subarray(0, 8000).includes(0)) return bytes;
  const text = decode(bytes);
  const shown = await context.secrets.coverText(text, 'file');
  return shown === text ? bytes : encode(shown);
}

/** A place for commits that exist only to be printed. */
export interface Scratch {
  /** Makes an object known under the id that it has in the repository. */
  put: (oid: string, object: RawObject) => void;
  add: (object: RawObject) => Promise<string>;
  read: (oid: string) => Promise<RawObject>;
  commit: (tree: string, parents?: string[], by?: Commit['author']) => Promise<string>;
  /** Runs one of just-git's commands, which sees every file with its secrets covered. */
  print: (args: string[]) => Promise<string>;
}

export function openScratch(repository: Repository): Scratch {
  const own = new Map<string, RawObject>();
  const shown = new Map<string, RawObject>();
  const { objects } = repository;
  const failures: unknown[] = [];
  async function add(object: RawObject): Promise<string> {
    const oid = await oidOf(object.type, object.content);
    own.set(oid, object);
    return oid;
  }
  async function read(oid: string): Promise<RawObject> {
    const object = shown.get(oid) ?? own.get(oid) ?? (await objects.read(oid));
    if (object.type !== 'blob' || shown.has(oid)) return object;
    shown.set(oid, { type: 'blob', content: await covered(repository, object.content) });
    return read(oid);
  }
  const objectStore: ObjectStore & { fileIn: unknown } = {
    // Deskhand's patch of just-git's blame asks for this.
    async fileIn(tree: string, name: string) {
      const entry = await entryIn(repository, tree, name);
      return entry && entry.mode !== TREE ? entry.oid : null;
    },
    read: (oid) => read(oid).catch((error: unknown) => (failures.push(error), Promise.reject(error))),
    write: (type, content) => add({ type, content }),
    exists: async (oid) => own.has(oid) || objects.exists(oid),
    findByPrefix: (prefix) => objects.findByPrefix(prefix),
    ingestPack: () => objects.ingestPack(),
    ingestPackStream: () => objects.ingestPack(),
  };
  return {
    add,
    read,
    put: (oid, object) => void own.set(oid, object),
    commit: (tree, parents = [], by = NOBODY) =>
      add({
        type: 'commit',
        content: formatCommit({ tree, parents, author: by, committer: by, message: '\n' }),
      }),
    async print(args) {
      const git = createGit({
        cwd: '/',
        gitDir: '/.git',
        objectStore,
        refStore: repository.refs,
        network: false,
      });
      const fs = new MemoryFileSystem();
      const { stdout, stderr, exitCode } = await git.execute(args, {
        fs,
        cwd: '/',
        env: new Map(),
        stdin: '',
      });
      if (exitCode !== 0) throw failures[0] ?? gitError(stderr.replace(/^fatal: /, '').trimEnd());
      return stdout;
    },
  };
}
