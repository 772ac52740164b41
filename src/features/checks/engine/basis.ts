import { LRUCache } from 'lru-cache';
import { hasCode } from '@/base/errors';
import { ancestorsOf, childOf, mountOf } from '@/base/paths';
import { hashOf, versionOf } from '@/core/workspace/blobs';
import { isInGitDirectory } from '@/core/workspace/guards';
import { changedBetween, type Moment } from '@/core/workspace/moments';
import { DIRECTORY, type Version } from '@/core/workspace/records';
import { ignoredAmong } from '@/core/workspace/search/walk';
import { isDependency } from '@/core/workspace/veil/names';
import type { Workspace } from '@/core/workspace/workspace';
import type { Basis } from '@/features/checks/contract';
import type { EndedCommand } from '@/features/commands/contract';
import { workingFolderOf } from './setup';

/** A package manager rewrites one of these whenever it changes any package, whatever dates it gives the files. */
const INSTALL_RECORDS = ['.package-lock.json', '.modules.yaml', '.yarn-integrity', '.yarn-state.yml'];
/** The stamp of a file that was saved while the run went on. It equals no other. */
const UNSETTLED = 'unsettled';
const AT_ONCE = 64;

/** By run: when its package files were last known to be unedited. Only what was reported since needs a look. */
const uneditedAt = new LRUCache<string, Moment>({ max: 100 });
const keyOf = ({ chatId }: Workspace, startedAt: number): string => `${chatId} ${startedAt}`;

async function inBatches<T>(paths: string[], work: (path: string) => Promise<T>): Promise<[string, T][]> {
  const results: [string, T][] = [];
  for (let start = 0; start < paths.length; start += AT_ONCE) {
    const batch = paths.slice(start, start + AT_ONCE);
    results.push(
      ...(await Promise.all(batch.map(async (path): Promise<[string, T]> => [path, await work(path)]))),
    );
  }
  return results;
}

/** A path that cannot be reached any more has changed too. */
function orUnreachable(error: unknown): string {
  if (hasCode(error, 'secret_file', 'needs_folder', 'file_too_large')) return 'unreachable';
  throw error;
}

async function versionIn(workspace: Workspace, path: string): Promise<Version> {
  const isDirectory = (await workspace.statTrue(path))?.kind === 'directory';
  return isDirectory ? DIRECTORY : versionOf(await workspace.readTrue(path));
}

const digestOf = async (names: string[]): Promise<string> =>
  (await hashOf(new TextEncoder().encode(names.join('\n')))).slice(0, 16);

async function stampOf(workspace: Workspace, path: string, startedAt = Infinity): Promise<string> {
  if (!path.endsWith('/')) {
    const stat = await workspace.statTrue(path);
    if (stat?.kind !== 'file') return stat?.kind ?? 'absent';
    const { size, modifiedAt = 0 } = stat;
    return Math.floor(modifiedAt) > startedAt && modifiedAt <= Date.now()
      ? UNSETTLED
      : `${size} ${modifiedAt}`;
  }
  const directory = path.slice(0, -1);
  const listed = (await workspace.list(directory)) ?? [];
  if (directory.endsWith('/site-packages'))
    return digestOf(listed.map(({ name }) => name).filter((name) => /\.(dist-info|pth)$/.test(name)));
  const entries = listed.map(({ name, kind }) => ({ path: childOf(directory, name), kind }));
  const ignored = await ignoredAmong(workspace, entries);
  const names = entries
    .map((entry) => entry.path)
    .filter((one) => !ignored.has(one) && !isInGitDirectory(one));
  return digestOf(names);
}

/** What the command wrote that git would not ignore. Build output says nothing about what was checked. */
export async function sourcesWritten({ workspace, written }: EndedCommand): Promise<string[]> {
  const ignored = await ignoredAmong(workspace, written);
  return written.map(({ path }) => path).filter((path) => !ignored.has(path));
}

/** The files as the command found them. If it changed a source file and that was kept, it is outdated from the start. */
export async function basisOf(ended: EndedCommand): Promise<Basis> {
  const { workspace, used, startedAt } = ended;
  const draft = new Map(await inBatches(workspace.drafted, (path) => versionIn(workspace, path)));
  const sources = new Set(await sourcesWritten(ended));
  for (const { path, before } of workspace.changes) if (sources.has(path)) draft.set(path, before);
  const looked = [...used.files, ...[...used.directories].map((path) => `${path}/`)];
  const paths = [
    ...looked.filter((path) => !draft.has(path) && !isDependency(path) && !isInGitDirectory(path)),
    ...INSTALL_RECORDS.map((name) => `${workspace.workingDirectory}/node_modules/${name}`),
    // pip keeps no such file, but the names of its records hold the versions.
    ...[...used.directories]
      .filter((path) => /\/(lib\/python[\d.]+t?|Lib)$/.test(path))
      .map((path) => `${path}/site-packages/`),
  ];
  const packages = ended.packages();
  uneditedAt.set(keyOf(workspace, startedAt), packages.moment);
  return {
    folderId: workingFolderOf(workspace)?.id ?? '',
    draft: [...draft],
    disk: await inBatches(paths, (path) => stampOf(workspace, path, startedAt).catch(orUnreachable)),
    packages: { files: packages.files.filter((path) => !draft.has(path)), since: startedAt },
  };
}

async function editedPackageFile(
  workspace: Workspace,
  { files, since }: Basis['packages'],
): Promise<string | undefined> {
  if (files.length === 0) return undefined;
  const [earlier, now] = [uneditedAt.get(keyOf(workspace, since)), await workspace.moment()];
  const changed = earlier && changedBetween(earlier, now);
  const reported = new Set(changed);
  const isSuspect = (path: string): boolean =>
    !changed ||
    !now.reports.has(mountOf(path)) ||
    [path, ...ancestorsOf(path), `/${mountOf(path)}`].some((one) => reported.has(one));
  const stamps = await inBatches(files.filter(isSuspect), (path) =>
    stampOf(workspace, path, since).catch(orUnreachable),
  );
  // The stamp of a file that is there and older than the run starts with its size.
  const edited = stamps.find(([, stamp]) => !/^\d/.test(stamp));
  if (!edited) uneditedAt.set(keyOf(workspace, since), now);
  return edited?.[0];
}

/** Returns a function that finds a path which differs from a basis. Applying a draft makes no difference. */
export function comparer(workspace: Workspace): (basis: Basis) => Promise<string | undefined> {
  const stamps = new Map<string, Promise<string>>();
  function stampNow(path: string): Promise<string> {
    const stamp = stamps.get(path) ?? stampOf(workspace, path).catch(orUnreachable);
    stamps.set(path, stamp);
    return stamp;
  }
  return async (basis) => {
    const [draft, disk] = [new Map(basis.draft), new Map(basis.disk)];
    const added = workspace.drafted.find((path) => !draft.has(path));
    if (added) return added;
    const versions = await inBatches([...draft.keys()], (path) =>
      versionIn(workspace, path).catch(orUnreachable),
    );
    const edited = versions.find(([path, version]) => version !== draft.get(path));
    if (edited) return edited[0];
    const saved = (await inBatches([...disk.keys()], stampNow)).find(
      ([path, stamp]) => stamp !== disk.get(path),
    );
    return saved?.[0] ?? editedPackageFile(workspace, basis.packages);
  };
}
