import './buffer-global';
import { getConfig, type PromiseFsClient } from 'isomorphic-git';
import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import { baseName, childOf, isInside, mountOf, parentOf, relativeTo } from '@/base/paths';
import { decodeText } from '@/base/text';
import type { Context } from '@/core/operations/operation';
import type { Disk } from '@/core/workspace/disk/disk';
import type { Workspace } from '@/core/workspace/workspace';

/** isomorphic-git holds a whole pack in memory. */
const MAX_PACK_MEGABYTES = 512;

export interface Repository {
  root: string;
  workspace: Workspace;
  /** For `.git` alone, which the workspace guards. The working tree is read through the workspace. */
  disk: Disk;
  /** The first arguments of any isomorphic-git call. Its `fs` cannot write. */
  git: { fs: PromiseFsClient; gitdir: string; cache: object };
  /** A file's content with placeholders for its secrets, for whatever is printed. */
  cover: (text: string) => Promise<string>;
  config: (name: string) => Promise<string | undefined>;
  /** A file in `.git`, as text. */
  text: (name: string) => Promise<string | null>;
}

export function gitError(cause: string): DeskhandError {
  return new DeskhandError('git_failed', cause, { cause });
}

const UNSUPPORTED = {
  none: 'No git repository is here. If there is one further up, grant the folder that holds its .git.',
  linked:
    'This is a linked worktree or a submodule, whose .git points outside the folder. Grant the main repository.',
  sha256: 'This repository uses SHA-256 object names, which are not supported.',
  reftable: 'This repository keeps its refs as a reftable, which is not supported.',
  partial: 'This is a partial clone, whose missing objects would have to be fetched. It is not supported.',
  alternates:
    'This repository borrows objects from another one (alternates), which is out of reach. `git repack -a -d`, and then removing .git/objects/info/alternates, ends that.',
  pack: `This repository has a pack of over ${MAX_PACK_MEGABYTES} MB, which is too large for the browser.`,
  index_version:
    'The index has version 4, which is not supported. `git update-index --index-version 3` converts it.',
  index_split:
    'The index is split or sparse, which is not supported. Turn off core.splitIndex or index.sparse.',
  index_damaged: 'The index is damaged. `git status` in a terminal says more.',
};

export function unsupported(cause: keyof typeof UNSUPPORTED): DeskhandError {
  return new DeskhandError(`git_${cause}`, UNSUPPORTED[cause]);
}

/** As much of `node:fs` as isomorphic-git needs for objects, refs and the config. */
export function fileSystemOf(disk: Disk, writable = false): PromiseFsClient {
  const missing = (path: string): Promise<never> =>
    Promise.reject(Object.assign(new Error(`${path} does not exist.`), { code: 'ENOENT' }));
  const refuse = (): Promise<never> => Promise.reject(new Error('Reading never writes to .git.'));
  async function readPack(path: string): Promise<Bytes | null> {
    const entry = (await disk.open(parentOf(path)))?.find(({ name }) => name === baseName(path));
    if (entry?.kind !== 'file') return null;
    return entry.content instanceof Blob ? new Uint8Array(await entry.content.arrayBuffer()) : entry.content;
  }
  async function stat(path: string): Promise<object> {
    const { kind } = (await disk.stat(path)) ?? (await missing(path));
    return {
      isFile: () => kind === 'file',
      isDirectory: () => kind === 'directory',
      isSymbolicLink: () => false,
    };
  }
  return {
    promises: {
      async readFile(path = '', options?: string | { encoding?: string }) {
        const bytes =
          (path && (await (path.includes('/objects/pack/') ? readPack(path) : disk.read(path)))) ||
          (await missing(path));
        return (typeof options === 'string' ? options : options?.encoding) ? decodeText(bytes) : bytes;
      },
      readdir: async (path: string) =>
        ((await disk.list(path)) ?? (await missing(path))).map(({ name }) => name),
      stat,
      lstat: stat,
      writeFile: writable
        ? (path: string, bytes: Uint8Array) => disk.write(path, new Uint8Array(bytes), async () => {})
        : refuse,
      unlink: refuse,
      mkdir: refuse,
      rmdir: refuse,
      readlink: refuse,
      symlink: refuse,
    },
  };
}

async function assertSupported({ disk, git, text }: Repository): Promise<void> {
  const [config, alternates, packs] = await Promise.all([
    text('config').then((read) => read ?? ''),
    text('objects/info/alternates'),
    disk.open(`${git.gitdir}/objects/pack`),
  ]);
  if (/^\s*objectformat\s*=\s*sha256/im.test(config)) throw unsupported('sha256');
  if (/^\s*refstorage\s*=\s*reftable/im.test(config)) throw unsupported('reftable');
  if (/^\s*(partialclone\s*=|promisor\s*=\s*true)/im.test(config)) throw unsupported('partial');
  if (alternates?.trim()) throw unsupported('alternates');
  for (const entry of packs ?? []) {
    if (
      entry.kind === 'file' &&
      entry.content instanceof Blob &&
      entry.content.size > MAX_PACK_MEGABYTES * 1024 * 1024
    )
      throw unsupported('pack');
  }
}

/** The repository that `path` lies in. */
export async function openRepository(context: Context, path = '.'): Promise<Repository> {
  const workspace = await context.workspace();
  let root = workspace.resolve(path);
  const mount = workspace.mounts.find(({ folder }) => folder.name === mountOf(root));
  if (!mount || workspace.isSecret(root)) throw unsupported('none');
  const disk = context.openDisk(mount.folder);
  for (; root !== '/'; root = parentOf(root)) {
    const gitdir = childOf(root, '.git');
    const kind = (await disk.stat(gitdir))?.kind;
    if (kind === 'file') throw unsupported('linked');
    if (!kind) continue;
    const git = { fs: fileSystemOf(disk), gitdir, cache: {} };
    const repository: Repository = {
      root,
      workspace,
      disk,
      git,
      cover: (text) => context.secrets.coverText(text, 'file'),
      config: async (name) => (await getConfig({ ...git, path: name }))?.toString(),
      text: (name) => disk.read(`${gitdir}/${name}`).then((bytes) => bytes && decodeText(bytes)),
    };
    await assertSupported(repository);
    return repository;
  }
  throw unsupported('none');
}

/** Whether a file, named as git names it, is one of `paths` or below one. A secret never is. */
export function selection(
  { root, workspace }: Repository,
  paths: string[] = [],
  onHidden?: (name: string) => void,
): (name: string) => boolean {
  const wanted = paths.map((path) => workspace.resolve(path));
  const outside = wanted.find((path) => path !== root && !isInside(path, root) && !isInside(root, path));
  if (outside) throw gitError(`${outside} is outside the repository.`);
  return (name) => {
    const path = childOf(root, name);
    if (wanted.length > 0 && !wanted.some((one) => one === path || isInside(path, one))) return false;
    if (!workspace.isSecret(path)) return true;
    onHidden?.(name);
    return false;
  };
}

export function nameOf({ root }: Repository, path: string): string {
  return relativeTo(root, path);
}
