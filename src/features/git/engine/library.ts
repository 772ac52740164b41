import { createGit, type FileStat, type FileSystem } from 'just-git';
import { gitError, noIdentity } from './errors';
import { contentOf, isSame } from './history';
import { personOf, type Printed, type Repository } from './repository';
import { upstreamOf } from './revisions';
import { formatConfig } from './store/config';
import { REGULAR, SUBMODULE, SYMLINK, type Stored } from './store/formats';
import { decode, encode } from './store/git-files';
import { formatIndex, keyOf, parseIndex } from './store/index-file';
import { HEADS } from './store/refs';
import { directoryOf, entriesOf, stageOf } from './tree/stage';
import { workingTreeOf } from './tree/working-tree';

class Absent extends Error {}

/** One part of what just-git takes for a disk. Names are relative to that part. */
interface Part {
  /** A file's mode, `directory`, or nothing. */
  kindOf: (name: string) => Promise<number | 'directory' | undefined>;
  read: (name: string) => Promise<Uint8Array | null>;
  list: (directory: string) => Promise<string[]>;
  write: (name: string, content: Uint8Array | null, mode?: number) => Promise<void>;
}

async function configFor(repository: Repository): Promise<string> {
  const config = new Map(repository.config);
  for (const { name } of await repository.refs.listRefs(HEADS)) {
    const branch = name.slice(HEADS.length);
    const [, remote] = /^refs\/remotes\/([^/]+)/.exec((await upstreamOf(repository, branch)) ?? '') ?? [];
    if (remote && !config.has(`branch.${branch}.merge`))
      config.set(`branch.${branch}.remote`, remote).set(`branch.${branch}.merge`, name);
  }
  return formatConfig(config);
}

/** `.git`, with the chat's index and a config without secrets. The browser forbids writing the real config. */
function gitDirectory(repository: Repository): Part {
  const { files, staging } = repository;
  const own = new Map<string, Promise<Uint8Array | null>>();
  async function index(): Promise<Uint8Array> {
    const entries = [...(await stageOf(repository)).entries].filter(([name]) => !staging.has(name));
    if (entries.some(([name]) => name.includes('\uFFFD')))
      throw gitError(
        'This repository tracks a file whose name is not UTF-8, so only a terminal can do that.',
      );
    const kept = entries.filter(([, [entry]]) => !entry?.intended);
    return formatIndex([...kept, ...staging].flatMap(([name, staged]) => entriesOf(name, staged)));
  }
  async function read(name: string): Promise<Uint8Array | null> {
    if (name !== 'index' && name !== 'config') return name.startsWith('objects/') ? null : files.read(name);
    if (!own.has(name)) own.set(name, name === 'index' ? index() : configFor(repository).then(encode));
    return own.get(name) ?? null;
  }
  const list: Part['list'] = async (directory) =>
    directory.startsWith('objects') ? [] : (await files.list(directory)).map(({ name }) => name);
  return {
    read,
    list,
    kindOf: async (name) =>
      (await read(name)) ? REGULAR : !name || (await list(name)).length > 0 ? 'directory' : undefined,
    async write(name, content) {
      if (name !== 'index' && name !== 'config') return files.write(name, content);
      own.set(name, Promise.resolve(content));
      if (name === 'config' || !content) return;
      const [{ entries }, written] = [await stageOf(repository), parseIndex(content)];
      staging.clear();
      for (const one of new Set([...entries.keys(), ...written.keys()])) {
        const before = entries.get(one)?.filter(({ intended }) => !intended);
        if (keyOf(before) !== keyOf(written.get(one))) staging.set(one, written.get(one) ?? []);
      }
    },
  };
}

/** The working files as git would store them, without those that are ignored, secret and untracked, or another repository's. */
function workingFiles(
  repository: Repository,
): Part & { fileAt: (name: string) => Promise<Stored | undefined> } {
  const { checkout, objects } = repository;
  const fileAt = async (name: string): Promise<Stored | undefined> =>
    checkout.has(name) ? (checkout.get(name) ?? undefined) : (await workingTreeOf(repository)).current(name);

  let scanned: Promise<Map<string, Set<string>>> | undefined;
  function note(children: Map<string, Set<string>>, name: string, isThere: boolean): void {
    const directory = directoryOf(`${name}/`);
    const inside = children.get(directory) ?? new Set();
    children.set(directory, inside);
    const base = name.slice(directory.length);
    if (isThere) inside.add(base);
    else if (!children.get(`${name}/`)?.size) inside.delete(base);
    if (directory && inside.size <= 1) note(children, directory.slice(0, -1), inside.size > 0);
  }
  async function scan(): Promise<Map<string, Set<string>>> {
    const tree = await workingTreeOf(repository);
    const [tracked, { untracked }] = await Promise.all([tree.tracked(() => true), tree.others()]);
    const children = new Map<string, Set<string>>();
    for (const name of tracked.keys()) note(children, name, true);
    for (const name of untracked)
      if (!name.endsWith('/') && (await tree.current(name))) note(children, name, true);
    for (const [name, file] of checkout) note(children, name, file !== null);
    return children;
  }
  const list: Part['list'] = async (directory) => [
    ...((await (scanned ??= scan())).get(directory && `${directory}/`) ?? []),
  ];

  return {
    fileAt,
    list,
    async kindOf(name) {
      const mode = name ? (await fileAt(name))?.mode : SUBMODULE;
      if (mode) return mode === SUBMODULE ? 'directory' : mode;
      const isOnDisk = (await (await workingTreeOf(repository)).entryAt(name))?.kind === 'directory';
      return (await list(name)).length > 0 || (isOnDisk && checkout.size === 0) ? 'directory' : undefined;
    },
    async read(name) {
      const file = await fileAt(name);
      return file ? contentOf(repository, file) : null;
    },
    async write(name, content, mode) {
      const before = await (await workingTreeOf(repository)).current(name);
      const kept = before?.mode === SYMLINK ? undefined : before?.mode;
      const file = content && { oid: await objects.write('blob', content), mode: mode ?? kept ?? REGULAR };
      if (isSame(file, before)) checkout.delete(name);
      else checkout.set(name, file);
      if (scanned) note(await scanned, name, file !== null);
    },
  };
}

/** `hashFile` is what Deskhand's patch of just-git asks for, in place of reading and hashing each file. */
function fileSystemOf(
  repository: Repository,
  onFailure: (error: unknown) => void,
): FileSystem & { hashFile: unknown } {
  const { root, files } = repository;
  const [git, working] = [gitDirectory(repository), workingFiles(repository)];
  function at<Rest extends unknown[], T>(work: (part: Part, name: string, ...rest: Rest) => Promise<T>) {
    return async (given: string, ...rest: Rest): Promise<T> => {
      const path = `${given.replace(/\/$/, '')}/`;
      const top = [`${files.gitdir}/`, `${root}/`].find((one) => path.startsWith(one));
      try {
        if (!top) throw new Absent(`${given} is outside the repository.`);
        return await work(top === `${root}/` ? working : git, path.slice(top.length, -1), ...rest);
      } catch (error) {
        if (!(error instanceof Absent)) onFailure(error);
        throw error;
      }
    };
  }
  async function read(part: Part, name: string): Promise<Uint8Array> {
    return (await part.read(name)) ?? Promise.reject(new Absent(`${name} does not exist.`));
  }
  async function stat(part: Part, name: string): Promise<FileStat> {
    const kind = await part.kindOf(name);
    if (!kind) throw new Absent(`${name} does not exist.`);
    const [isDirectory, isSymbolicLink] = [kind === 'directory', kind === SYMLINK];
    const mode = kind === 'directory' ? 0o40755 : kind;
    return {
      isFile: !isDirectory && !isSymbolicLink,
      isDirectory,
      isSymbolicLink,
      mode,
      size: 0,
      mtime: new Date(0),
    };
  }
  async function remove(part: Part, name: string): Promise<void> {
    const kind = await part.kindOf(name);
    if (kind === 'directory')
      for (const child of await part.list(name)) await remove(part, `${name}/${child}`);
    else if (kind) await part.write(name, null);
  }
  const readFile = at(async (part, name) => decode(await read(part, name)));
  return {
    readFile,
    readlink: readFile,
    readFileBuffer: at(read),
    stat: at(stat),
    lstat: at(stat),
    exists: (path) => at(async (part, name) => Boolean(await part.kindOf(name)))(path).catch(() => false),
    readdir: at((part, name) => part.list(name)),
    mkdir: async () => {},
    rm: at(remove),
    writeFile: at((part, name, content: string | Uint8Array) =>
      part.write(name, typeof content === 'string' ? encode(content) : content),
    ),
    symlink: (target, path) => at((part, name) => part.write(name, encode(target), SYMLINK))(path),
    hashFile: at(async (_, name) => (await working.fileAt(name))?.oid),
  };
}

/** Runs one of just-git's commands. All that it changes stays in `repository`. */
export async function runLibrary(repository: Repository, args: string[]): Promise<Printed> {
  const { root, prefix, files, objects, refs } = repository;
  // just-git takes many a failed read for a missing file.
  const failures: unknown[] = [];
  const fs = fileSystemOf(repository, (error) => failures.push(error));
  const env = new Map<string, string>();
  for (const role of ['AUTHOR', 'COMMITTER'] as const) {
    const { name, email, time, zone } = personOf(repository, role);
    env.set(`GIT_${role}_DATE`, `${time} ${zone}`);
    if (name && email) env.set(`GIT_${role}_NAME`, name).set(`GIT_${role}_EMAIL`, email);
  }
  const git = createGit({
    cwd: root,
    gitDir: files.gitdir,
    objectStore: objects,
    refStore: refs,
    network: false,
    mergeDriver({ path, base, ours, theirs }) {
      // It merges text, and would replace each byte that it cannot decode.
      if ([base, ours, theirs].some((text) => text?.includes('\uFFFD') && !text.includes('\0')))
        failures.push(
          gitError(`${path} is not UTF-8, so only a terminal can merge it. Nothing was changed.`),
        );
      return null;
    },
  });
  const result = await git.execute(args, { fs, cwd: `${root}/${prefix}`.slice(0, -1), env, stdin: '' });
  if (failures.length > 0) throw failures[0];
  if (result.exitCode !== 0 && result.stderr.includes('identity unknown')) throw noIdentity();
  // It breaks off wherever it meets a fatal error, and git changes nothing then.
  if (result.exitCode > 1) throw gitError((result.stderr || result.stdout).replace(/^fatal: /, '').trimEnd());
  return result;
}
