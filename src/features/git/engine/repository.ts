import { childOf, isInside, mountOf, parentOf } from '@/base/paths';
import { rootChatId } from '@/core/chat/family';
import type { Context } from '@/core/operations/operation';
import type { Disk } from '@/core/workspace/disk/disk';
import type { Workspace } from '@/core/workspace/workspace';
import type { Staged } from '@/features/git/contract';
import { gitError, noIdentity, unsupported } from './errors';
import { sessionOf, type Session } from './session';
import { isOn, parseConfig, withoutSecrets, type Config } from './store/config';
import { zoneOf, type Person, type Stored } from './store/formats';
import { GitFiles } from './store/git-files';
import { Objects } from './store/objects';
import { Refs } from './store/refs';

/** What a git command prints. */
export interface Printed {
  stdout: string;
  stderr: string;
  exitCode: number;
}

export const printed = (stdout = '', stderr = '', exitCode = 0): Printed => ({ stdout, stderr, exitCode });

export const lines = (all: string[]): string => all.map((line) => `${line}\n`).join('');

/** A repository as one git command sees it. Whatever the command changes stays in here until it is settled. */
export interface Repository {
  context: Context;
  workspace: Workspace;
  /** The chat that owns the draft and the stage. */
  chatId: string;
  folderId: string;
  /** The folder's id and the way to the repository within it. It stays when the folder is renamed. */
  id: string;
  root: string;
  /** The current directory from the root: empty, or ending in a slash. */
  prefix: string;
  /** For `.git` alone, which the workspace guards. The working tree is read through the workspace. */
  disk: Disk;
  files: GitFiles;
  objects: Objects;
  refs: Refs;
  config: Config;
  /** git's variables for the author and the committer. */
  env: Record<string, string>;
  session: Session;
  /** The command only shows something, so it may take listings from memory. */
  isReading: boolean;
  /** What the command has staged, by name. An empty list is a deletion. */
  staging: Map<string, Staged[]>;
  /** The working files that the command replaces or, with null, deletes. */
  checkout: Map<string, (Stored & { movedFrom?: string }) | null>;
  /** The commit that the command has made, for its card. */
  commit?: {
    message: string;
    author: Person;
    differences: { name: string; before?: Stored; after?: Stored }[];
    isOfDraft?: boolean;
  };
}

export interface Place {
  path?: string;
  env?: Record<string, string>;
  isReading?: boolean;
  /** Sees `.git` as it is on the disk, for a command that really runs while others are rehearsed. */
  ignoresRehearsal?: boolean;
}

async function readConfig(files: GitFiles): Promise<Config> {
  const [text, alternates] = await Promise.all([files.text('config'), files.text('objects/info/alternates')]);
  const config = parseConfig(text ?? '');
  if (config.get('extensions.objectformat') === 'sha256') throw unsupported('sha256');
  if (config.get('extensions.refstorage') === 'reftable') throw unsupported('reftable');
  if (
    config.has('extensions.partialclone') ||
    [...config.keys()].some((key) => key.endsWith('.promisor') && isOn(config, key))
  )
    throw unsupported('partial');
  if (alternates?.trim()) throw unsupported('alternates');
  return withoutSecrets(config);
}

/** The repository that `path` lies in. */
export async function openRepository(
  context: Context,
  { path = '.', env = {}, isReading = false, ignoresRehearsal }: Place = {},
): Promise<Repository> {
  const workspace = await context.workspace();
  const directory = workspace.resolve(path);
  const mount = workspace.mounts.find(({ folder }) => folder.name === mountOf(directory));
  if (!mount || workspace.isSecret(directory)) throw unsupported('none');
  const disk = context.openDisk(mount.folder);
  for (let root = directory; root !== '/'; root = parentOf(root)) {
    const gitdir = childOf(root, '.git');
    const [stat, chatId] = await Promise.all([disk.stat(gitdir), rootChatId(context.db, workspace.chatId)]);
    if (stat?.kind === 'file') throw unsupported('linked');
    if (!stat) continue;
    const id = mount.folder.id + root.slice(mount.folder.name.length + 1);
    const session = await sessionOf(context.db, workspace, chatId, id);
    const files = new GitFiles(disk, gitdir, ignoresRehearsal ? new Map() : session.rehearsed);
    const refs = new Refs(files);
    // Each read is several round trips to the browser, so those that nearly every command needs start together.
    void Promise.allSettled([refs.resolve('HEAD'), files.read('packed-refs')]);
    return {
      context,
      workspace,
      chatId,
      folderId: mount.folder.id,
      id,
      root,
      prefix: `${directory}/`.slice(root.length + 1),
      disk,
      files,
      objects: new Objects(disk, gitdir, session.made, context.signal),
      refs,
      config: await readConfig(files),
      env,
      session,
      isReading,
      staging: new Map(),
      checkout: new Map(),
    };
  }
  throw unsupported('none');
}

export function pathOf({ root }: Repository, name: string): string {
  return name ? `${root}/${name}` : root;
}

/** The names of those whole paths that lie in the repository. */
export function namesAmong({ root }: Repository, paths: string[]): string[] {
  return paths.filter((path) => isInside(path, root)).map((path) => path.slice(root.length + 1));
}

export function isHidden(repository: Repository, name: string): boolean {
  return repository.workspace.isSecret(pathOf(repository, name));
}

/** As git takes it in `GIT_AUTHOR_DATE` and `--date`. */
export function parseWhen(text: string): Pick<Person, 'time' | 'zone'> {
  const [, hours, minutes] = /(?:\d:\d\d|\s)\s?([+-]\d\d):?(\d\d)$/.exec(text) ?? [];
  const time = Number(/^@?(\d{9,})( |$)/.exec(text)?.[1] ?? Math.floor(Date.parse(text) / 1000));
  if (Number.isNaN(time)) throw gitError(`invalid date format: ${text}`);
  const local = text.endsWith('Z') ? 0 : -new Date(time * 1000).getTimezoneOffset();
  return { time, zone: hours ? `${hours}${minutes}` : zoneOf(local) };
}

/** The name and the address may be empty, which will do for a reflog. */
export function personOf({ env, config, context }: Repository, role: 'AUTHOR' | 'COMMITTER'): Person {
  const [name = '', email = ''] = [
    env[`GIT_${role}_NAME`] ?? config.get('user.name') ?? context.settings.gitName ?? '',
    env[`GIT_${role}_EMAIL`] ?? config.get('user.email') ?? context.settings.gitEmail ?? '',
  ].map((one) => one.replace(/[<>\p{Cc}]/gu, '').trim());
  return { name, email, ...parseWhen(env[`GIT_${role}_DATE`] || `@${Math.floor(context.now() / 1000)}`) };
}

export function assertNamed(person: Person): Person {
  if (person.name && person.email) return person;
  throw noIdentity();
}
