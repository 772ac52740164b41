import './buffer-global';
import { listRefs, readTree, writeBlob, writeCommit, writeTree, type TreeEntry } from 'isomorphic-git';
import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import { childOf, isInside } from '@/base/paths';
import type { Context } from '@/core/operations/operation';
import { hashOf, keep, storeContents, versionOf, type Contents } from '@/core/workspace/blobs';
import { draftOf } from '@/core/workspace/draft/drafts';
import { changedOnDisk } from '@/core/workspace/journal/disks';
import type { FileChange } from '@/core/workspace/records';
import { short } from './format';
import {
  branchOf,
  commitAt,
  compareFiles,
  contentOf,
  filesAt,
  headOf,
  isRefName,
  type Difference,
  type Side,
} from './history';
import { indexWith, readIndex } from './index-file';
import { fileSystemOf, gitError, nameOf, selection, type Repository } from './repository';
import { openWorkingTree } from './working-tree';

export { openRepository } from './repository';

const MAX_FILES = 2000;
const NO_COMMIT = '0'.repeat(40);
const UNFINISHED = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD', 'rebase-merge', 'rebase-apply'];

export interface CommitRequest {
  paths?: string[];
  tracked?: boolean;
  new_branch?: string;
}

export interface CommitPlan {
  /** Null for a detached HEAD. */
  branch: string | null;
  isNewBranch: boolean;
  parent: string | null;
  author: { name: string; email: string };
  files: Difference[];
  /** The same files, for the diff that the user approves. */
  changes: FileChange[];
  /** Names the parent and every byte that would be committed. */
  fingerprint: string;
}

const encode = (text: string): Bytes => new TextEncoder().encode(text);
const unchecked = async (): Promise<void> => {};

async function assertWritable({ workspace, root, disk }: Repository): Promise<void> {
  workspace.assertWritable(root);
  await disk.assertWritable();
}

async function assertNewBranch(repository: Repository, name: string): Promise<void> {
  if (!isRefName(name) || name === 'HEAD') throw gitError(`"${name}" is not a valid branch name.`);
  const wanted = name.toLowerCase();
  const clash = (await listRefs({ ...repository.git, filepath: 'refs/heads' })).find((other) =>
    [
      `${other}/`.toLowerCase().startsWith(`${wanted}/`),
      wanted.startsWith(`${other.toLowerCase()}/`),
    ].includes(true),
  );
  if (clash) throw gitError(`The branch ${clash} exists already. Pick another name.`);
}

async function authorOf({ config }: Repository, { settings }: Context): Promise<CommitPlan['author']> {
  const [name = '', email = ''] = [
    (await config('user.name')) ?? settings.gitName ?? '',
    (await config('user.email')) ?? settings.gitEmail ?? '',
  ].map((one) => one.replace(/[<>\p{Cc}]/gu, '').trim());
  if (name && email) return { name, email };
  throw new DeskhandError(
    'git_identity',
    "A commit needs a name and an email address, and git's global config is out of reach. The user can set them in Settings, under Git.",
  );
}

/** Works out exactly what a commit would hold. It writes nothing to the repository. */
export async function planCommit(
  repository: Repository,
  request: CommitRequest,
  context: Context,
): Promise<CommitPlan> {
  const { workspace, root, disk, git } = repository;
  const { paths = [], tracked, new_branch: newBranch } = request;
  await assertWritable(repository);
  if (newBranch !== undefined) await assertNewBranch(repository, newBranch);
  for (const name of newBranch ? [] : UNFINISHED)
    if (await disk.stat(`${git.gitdir}/${name}`))
      throw gitError('A merge, rebase or cherry-pick is under way. Finish it in a terminal first.');
  if (paths.length === 0 && !tracked && !newBranch) throw gitError('Name the files to commit in `paths`.');

  const wanted = selection(repository, paths);
  const tree = await openWorkingTree(repository);
  const parent = await headOf(repository);
  const committed = await filesAt(repository, parent);
  const drafted = workspace.drafted
    .filter((path) => isInside(path, root))
    .map((path) => nameOf(repository, path));
  const known = [...committed.keys(), ...tree.index.entries.map(({ name }) => name)];
  const present = new Set([...known, ...(tracked && paths.length === 0 ? [] : await tree.untracked())]);
  const names = [...present].filter(
    (name) => wanted(name) && (paths.length > 0 || tracked || drafted.includes(name)),
  );

  const picked = new Set(names);
  const [before, after] = [new Map<string, Side>(), await tree.tracked((name) => picked.has(name))];
  for (const name of names) {
    const [old, now] = [committed.get(name), after.get(name) ?? (await tree.current(name))];
    if (old) before.set(name, old);
    if (now) after.set(name, now);
  }
  const files = compareFiles(before, after);
  if (files.length === 0)
    throw gitError('There is nothing to commit: those files are as in HEAD, or are ignored.');
  if (files.length > MAX_FILES) throw gitError(`One commit can hold ${MAX_FILES} files.`);
  const unapplied = newBranch ? undefined : files.find(({ name }) => drafted.includes(name));
  if (unapplied) {
    throw gitError(
      `${unapplied.name} has changes that are not on the disk yet. Commit once they are applied, or commit the draft to a new branch (new_branch, or --branch).`,
    );
  }

  // A draft of an older file would quietly take back what has been done to that file since.
  const inCommit = new Set(files.map(({ name }) => childOf(root, name)));
  for (const file of await draftOf(context.db, workspace.chatId)) {
    if (!inCommit.has(file.path)) continue;
    const version = await versionOf(await disk.read(file.path));
    if (version !== file.before && version !== file.after) throw changedOnDisk(file.path);
  }

  const contents: Contents = new Map();
  const changes: FileChange[] = [];
  const version = async (side?: Side): Promise<string | null> =>
    keep(contents, side ? await contentOf(repository, side) : null);
  for (const file of files)
    changes.push({
      path: childOf(root, file.name),
      before: await version(file.before),
      after: await version(file.after),
    });
  await storeContents(context.db, contents);
  const fingerprint = await hashOf(
    encode(JSON.stringify([parent, files.map(({ name, after: side }) => [name, side?.oid, side?.mode])])),
  );
  const author = await authorOf(repository, context);
  return {
    branch: newBranch ?? (await branchOf(repository)),
    isNewBranch: Boolean(newBranch),
    parent,
    author,
    files,
    changes,
    fingerprint,
  };
}

/** The tree `base` with `files` changed. Null if nothing is left in it. */
async function treeWith(
  git: Repository['git'],
  base: string | null | undefined,
  files: [name: string, side?: Side][],
): Promise<string | null> {
  const entries = new Map(
    (base ? (await readTree({ ...git, oid: base })).tree : []).map((entry) => [entry.path, entry]),
  );
  const nested = new Map<string, typeof files>();
  for (const [name, side] of files) {
    const [path = '', ...rest] = name.split('/');
    if (rest.length > 0) nested.set(path, [...(nested.get(path) ?? []), [rest.join('/'), side]]);
    else if (!side) entries.delete(path);
  }
  const clash = (path: string): Error =>
    gitError(`${path} turns from a file into a directory, or back. Commit both its old and its new files.`);
  for (const [path, below] of nested) {
    if (entries.has(path) && entries.get(path)?.type !== 'tree') throw clash(path);
    const oid = await treeWith(git, entries.get(path)?.oid, below);
    if (oid) entries.set(path, { path, oid, mode: '040000', type: 'tree' });
    else entries.delete(path);
  }
  for (const [path, side] of files) {
    if (!side || path.includes('/')) continue;
    if (entries.get(path)?.type === 'tree') throw clash(path);
    const entry: TreeEntry = { path, oid: side.oid, mode: side.mode.toString(8), type: 'blob' };
    entries.set(path, entry);
  }
  return entries.size > 0 ? writeTree({ ...git, tree: [...entries.values()] }) : null;
}

/** Holds git's own lock on a file in `.git`, as git does, so that each of us keeps out while the other writes. */
async function whileLocked<T>({ disk, git }: Repository, name: string, work: () => Promise<T>): Promise<T> {
  const lock = `${git.gitdir}/${name}.lock`;
  if (await disk.stat(lock)) {
    throw new DeskhandError(
      'git_locked',
      `Nothing was written: .git/${name}.lock exists, so another git process is at work. If none is, the user can remove that file.`,
      { name },
    );
  }
  await disk.write(lock, new Uint8Array(), unchecked);
  try {
    return await work();
  } finally {
    await disk.remove(lock);
  }
}

async function moveRef(
  repository: Repository,
  refs: string[],
  from: string | null,
  to: string,
  note: string,
): Promise<void> {
  const { disk, git } = repository;
  await disk.write(`${git.gitdir}/${refs[0]}`, encode(`${to}\n`), unchecked);
  for (const ref of refs) {
    const path = `${git.gitdir}/logs/${ref}`;
    const line = encode(`${from ?? NO_COMMIT} ${to} ${note}\n`);
    await disk.write(
      path,
      new Uint8Array(await new Blob([(await disk.read(path)) ?? '', line]).arrayBuffer()),
      unchecked,
    );
  }
}

export function commit(
  repository: Repository,
  plan: CommitPlan,
  message: string,
  { now, withLock }: Context,
): Promise<string> {
  const { branch, isNewBranch, parent, author, files } = plan;
  const git = { ...repository.git, fs: fileSystemOf(repository.disk, true) };
  const ref = branch ? `refs/heads/${branch}` : 'HEAD';
  const subject = message.split('\n')[0] ?? '';

  async function write(): Promise<string> {
    if (isNewBranch) await assertNewBranch(repository, branch ?? '');
    else if ((await headOf(repository)) !== parent || (await branchOf(repository)) !== branch)
      throw gitError('HEAD moved meanwhile, so nothing was committed.');
    const index = isNewBranch
      ? null
      : await indexWith(
          await readIndex(repository),
          new Map(files.map(({ name, after }) => [name, after ?? null])),
        );
    const blobs = new Map(files.flatMap(({ after }) => (after?.bytes ? [[after.oid, after.bytes]] : [])));
    await Promise.all([...blobs.values()].map((blob) => writeBlob({ ...git, blob })));
    const tree =
      (await treeWith(
        git,
        parent,
        files.map(({ name, after }) => [name, after]),
      )) ?? (await writeTree({ ...git, tree: [] }));
    const person = {
      ...author,
      timestamp: Math.floor(now() / 1000),
      timezoneOffset: new Date(now()).getTimezoneOffset(),
    };
    const oid = await writeCommit({
      ...git,
      commit: {
        message: `${message}\n`,
        tree,
        parent: parent ? [parent] : [],
        author: person,
        committer: person,
      },
    });
    // The index goes first: after a crash between the two, the files are merely staged.
    if (index) await repository.disk.write(`${git.gitdir}/index`, index, unchecked);
    await moveRef(
      repository,
      [...new Set(isNewBranch ? [ref] : [ref, 'HEAD'])],
      isNewBranch ? null : parent,
      oid,
      `${author.name} <${author.email}> ${person.timestamp} +0000\tcommit: ${subject}`,
    );
    return `[${branch ?? 'detached HEAD'} ${short(oid)}] ${subject}\n${files.length} ${files.length === 1 ? 'file' : 'files'} committed.\n`;
  }

  const locked = (): Promise<string> => whileLocked(repository, ref, write);
  return withLock('git', () => (isNewBranch ? locked() : whileLocked(repository, 'index', locked)));
}

export async function createBranch(
  repository: Repository,
  { name, start = 'HEAD' }: { name: string; start?: string },
  context: Context,
): Promise<string> {
  await assertWritable(repository);
  await assertNewBranch(repository, name);
  const { oid } = await commitAt(repository, start);
  const ref = `refs/heads/${name}`;
  await context.withLock('git', () =>
    whileLocked(repository, ref, () =>
      repository.disk.write(`${repository.git.gitdir}/${ref}`, encode(`${oid}\n`), unchecked),
    ),
  );
  return `Created the branch ${name} at ${short(oid)}. HEAD stays where it is.\n`;
}
