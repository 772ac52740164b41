import { DeskhandError } from '@/base/errors';
import { ancestorsOf, childOf } from '@/base/paths';
import type { Contents } from '@/core/workspace/blobs';
import type { FileStore } from '@/core/workspace/disk/disk';
import { versionOn } from '@/core/workspace/disk/versions';
import { trailOf } from '@/core/workspace/draft/drafts';
import { Merger } from '@/core/workspace/draft/stroke-merges';
import { endOf } from '@/core/workspace/draft/strokes';
import {
  DIRECTORY,
  JOURNAL_MEGABYTES,
  type ChangeSet,
  type FolderChange,
  type JournalFile,
  type Share,
  type Version,
} from '@/core/workspace/records';
import { writableDisks, type Disks } from './disks';
import { netOf } from './shares';
import { lineageOf } from './standing';

/** The files of a change set that are to be taken back. */
export interface Target {
  set: ChangeSet;
  /** `halfway` is where an error stopped an earlier attempt, as between removing a file and making a directory. */
  files: (JournalFile & { halfway?: Version })[];
}

export interface UndoPlan {
  files: JournalFile[];
  shares: Share[];
  /** Those of `files` in which later edits collide with the undo, and would be overwritten. */
  conflicts: FolderChange[];
  /** Paths that cannot be taken back, since something that came later is in their way. */
  blocked: string[];
  copies: string[];
  contents: Contents;
}

/**
 * The paths that these changes leave as they found them, such as a file that was made and deleted again, with
 * that version. Whatever is there now is someone else's, and nothing has to be written to it.
 */
function passingAmong(files: JournalFile[]): [path: string, version: Version][] {
  return [...Map.groupBy(files, ({ path }) => path)]
    .filter(([, own]) => own.every(({ before }, index) => before === own.at(index - 1)?.after))
    .map(([path, own]) => [path, own[0]?.before ?? null]);
}

/** Takes back one change at a time, newest first: the user may have edited a file between two of them. */
async function takeBack(
  merger: Merger,
  onDisk: Map<string, Version>,
  targets: Target[],
  kept: Set<string>,
): Promise<{ shares: Share[]; contested: Set<string> }> {
  const versions = new Map(onDisk);
  const contested = new Set<string>();
  const shares: Share[] = [];
  for (const { set, files: taken } of targets.toReversed()) {
    const wanted = new Map(taken.map(({ path, halfway }) => [path, halfway]));
    const renamedTo = new Map(set.files.map(({ renamedFrom, path }) => [renamedFrom, path]));
    const share = { files: [] as JournalFile[], kept: [] as FolderChange[], unchanged: [] as FolderChange[] };
    for (const change of set.files) {
      const { path, folderId, encoding } = change;
      const current = versions.get(path) ?? null;
      if (!wanted.has(path) || kept.has(path)) {
        share.kept.push(change);
        continue;
      }
      const from = current === wanted.get(path) ? current : change.after;
      const merged = await merger.carry(current, from, change.before);
      if (merged === undefined) contested.add(path);
      const after = merged === undefined ? change.before : merged;
      versions.set(path, after);
      if (after === current) share.unchanged.push(change);
      else
        share.files.push({
          path,
          folderId,
          encoding,
          before: current,
          after,
          renamedFrom: renamedTo.get(path),
        });
    }
    const paths = (changes: FolderChange[]): Share['kept'] =>
      changes.length > 0 ? changes.map(({ path, folderId }) => ({ path, folderId })) : undefined;
    shares.push({
      turnId: set.turnId,
      askedAt: set.askedAt,
      reverts: [lineageOf(set)],
      files: share.files,
      kept: paths(share.kept),
      unchanged: paths(share.unchanged),
    });
  }
  return { shares, contested };
}

/** The changes that cannot be made: a directory that would not be empty, and a path below what stays a file. */
async function blockedAmong(disks: Disks, files: JournalFile[]): Promise<string[]> {
  const planned = new Map(files.map(({ path, after }) => [path, after]));
  const occupied = new Set(
    files.filter(({ after }) => after !== null).flatMap(({ path }) => ancestorsOf(path)),
  );
  const blocked: string[] = [];
  for (const { path, before, after } of files) {
    const disk = disks.at(path);
    const entries = before === DIRECTORY ? ((await disk.list(path)) ?? []) : [];
    if (after !== DIRECTORY && occupied.has(path)) blocked.push(path);
    else if (entries.some(({ name }) => planned.get(childOf(path, name)) !== null)) blocked.push(path);
    for (const parent of after !== null && before === null ? ancestorsOf(path) : []) {
      if (planned.has(parent)) break;
      if ((await disk.stat(parent))?.kind === 'file') blocked.push(path);
    }
  }
  return blocked;
}

/** The chat's draft of a file loses what the undo takes out of the disk. If the two collide, applying it will ask. */
async function withRest(
  store: FileStore,
  chatId: string,
  merger: Merger,
  file: JournalFile,
): Promise<JournalFile> {
  const trail = await trailOf(store.db, chatId, file.path);
  if (trail?.before !== file.before) return file;
  const instead = endOf(trail);
  const end = await merger.carry(instead, file.before, file.after);
  if (end === undefined) return file;
  const strokes = await merger.carryStrokes(trail, { from: file.before, to: file.after, end });
  return { ...file, rest: { strokes, instead } };
}

/** Works out what taking back `targets` (oldest first) would write, keeping whatever was edited since. */
export async function planUndo(
  store: FileStore,
  chatId: string,
  targets: Target[],
  keep: string[],
): Promise<UndoPlan> {
  if (targets.some(({ set }) => set.expired)) {
    throw new DeskhandError(
      'undo_expired',
      `That change is too old to undo: the journal keeps the newest ${JOURNAL_MEGABYTES} MB.`,
      { megabytes: JOURNAL_MEGABYTES },
    );
  }
  const all = targets.flatMap(({ files }) => files);
  const disks = await writableDisks(store, chatId, all);
  const merger = new Merger(store.db);
  const paths = [...new Set(all.map(({ path }) => path))];
  const versions = await Promise.all(paths.map((path) => versionOn(disks.at(path), path, merger.contents)));
  const onDisk = new Map([
    ...paths.map((path, index) => [path, versions[index] ?? null] as const),
    ...passingAmong(all),
  ]);

  const kept = new Set(keep);
  const blocked: string[] = [];
  // Leaving one path as it is can block another, so this goes on until nothing more is.
  for (;;) {
    // If a renamed file cannot get its old name back, it keeps the new one.
    for (const { path, renamedFrom, after } of all)
      if (renamedFrom && after !== DIRECTORY && kept.has(renamedFrom)) kept.add(path);
    const { shares, contested } = await takeBack(merger, onDisk, targets, kept);
    const net = netOf(shares.flatMap(({ files }) => files));
    const more = await blockedAmong(disks, net);
    for (const path of more) kept.add(path);
    blocked.push(...more);
    if (more.length > 0) continue;
    return {
      files: await Promise.all(net.map((file) => withRest(store, chatId, merger, file))),
      shares,
      conflicts: net.filter(({ path }) => contested.has(path)),
      blocked,
      copies: [...new Set(paths.map((path) => disks.folderAt(path).id))],
      contents: merger.contents,
    };
  }
}
