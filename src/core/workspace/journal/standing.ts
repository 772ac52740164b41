import { folderFor, localised } from '@/core/workspace/disk/folder-ids';
import { shortNamesOf } from '@/core/workspace/draft/items';
import {
  DIRECTORY,
  type ChangeSet,
  type Folder,
  type FolderPath,
  type JournalFile,
  type Version,
} from '@/core/workspace/records';
import type { Db } from '@/store/db';

/**
 * What has become of a change in this device's copy of its folder.
 * - `standing`: it is on the disk.
 * - `undone`: an undo took it back.
 * - `unchanged`: an undo found it gone already, and wrote nothing.
 * - `stays`: an undo had to leave its directory, which holds something else.
 * - `elsewhere`: it was undone in a copy that this device does not know.
 */
export type Fate = (typeof FATES)[number];

const FATES = ['standing', 'undone', 'elsewhere', 'unchanged', 'stays'] as const;

/** A fork's copy of a change set goes by its original's id, so that an undo in either chat shows in both. */
export function lineageOf(set: ChangeSet): string {
  return set.original ?? set.id;
}

export function inOrder(a: ChangeSet, b: ChangeSet): number {
  const [first, second] = [
    a.partOf ?? { id: lineageOf(a), index: 0 },
    b.partOf ?? { id: lineageOf(b), index: 0 },
  ];
  return a.createdAt - b.createdAt || first.id.localeCompare(second.id) || first.index - second.index;
}

/** The undos of these change sets, and the redos of those, in whichever chat they were made. */
export async function undosOf(db: Db, sets: ChangeSet[]): Promise<ChangeSet[]> {
  const found = new Map<string, ChangeSet>();
  for (let ids = sets.map(lineageOf).sort(); ids.length > 0;) {
    // Undos are few, so one range costs less than a lookup for each id.
    const near = await db.changeSets.where('reverts').between(ids[0], ids.at(-1), true, true).toArray();
    const wanted = new Set(ids);
    const fresh = near.filter(
      (set) => !found.has(lineageOf(set)) && set.reverts?.some((id) => wanted.has(id)),
    );
    for (const set of fresh) found.set(lineageOf(set), set);
    ids = fresh.map(lineageOf).sort();
  }
  return [...found.values()];
}

/** Reads from the journal what stands. Nothing stores that: it differs between the copies of a folder. */
export class Standing {
  /** Oldest first, with their paths as they are on this device. */
  readonly sets: ChangeSet[];
  private readonly undos = new Map<string, ChangeSet[]>();

  constructor(
    sets: ChangeSet[],
    private readonly folders: Folder[],
  ) {
    const here = <Change extends FolderPath>(change: Change): Change => localised(folders, change);
    const applied = new Map(
      sets.filter(({ state }) => state === 'applied').map((set) => [lineageOf(set), set]),
    );
    this.sets = [...applied.values()].sort(inOrder).map((set) => ({
      ...set,
      files: set.files.map(here),
      kept: set.kept?.map(here),
      unchanged: set.unchanged?.map(here),
    }));
    for (const set of this.sets)
      for (const id of set.reverts ?? []) this.undos.set(id, [...(this.undos.get(id) ?? []), set]);
  }

  fateOf(set: ChangeSet, file: FolderPath & { after?: string | null }): Fate {
    const undos = this.undosOf(set).filter((undo) => this.counts(undo, file));
    const undo = undos.findLast(({ kept }) => !names(kept, file));
    const isInForce = undo && ['standing', 'stays'].includes(this.fateOf(undo, file));
    if (undo && names(undo.unchanged, file)) return 'unchanged';
    if (isInForce) return folderFor(this.folders, file.folderId) ? 'undone' : 'elsewhere';
    const last = undos.at(-1);
    const wasTried =
      last && last !== undo && !last.failure && !this.undosOf(last).some((redo) => this.counts(redo, file));
    return wasTried && file.after === DIRECTORY ? 'stays' : 'standing';
  }

  /** The version between the two of a change, if an error stopped its last undo there. */
  halfwayOf(set: ChangeSet, file: FolderPath): Version | undefined {
    const undos = this.undosOf(set);
    if (!undos.some(({ failure }) => failure)) return undefined;
    const undo = undos.findLast((one) => names(one.files, file) && this.counts(one, file));
    return names(undo?.kept, file) ? undo?.files.find(({ path }) => path === file.path)?.after : undefined;
  }

  undosOf(set: ChangeSet): ChangeSet[] {
    return this.undos.get(lineageOf(set)) ?? [];
  }

  /** Whether an undo or a redo worked on the copy of the file's folder that this device has. */
  counts(undo: ChangeSet, { folderId }: FolderPath): boolean {
    const folder = folderFor(this.folders, folderId);
    if (!undo.copies?.length || undo.copies.includes(folder?.id ?? folderId)) return true;
    return folder?.aliases?.some(({ holds }) => holds.includes(lineageOf(undo))) === true;
  }
}

function names(paths: FolderPath[] | undefined, { path }: FolderPath): boolean {
  return paths?.some((other) => other.path === path) === true;
}

export async function standingOf(db: Db, chatId: string): Promise<Standing> {
  const sets = await db.changeSets.where({ chatId }).toArray();
  return new Standing([...(await undosOf(db, sets)), ...sets], await db.folders.toArray());
}

export interface FateReport {
  fate: Fate;
  names: string[];
  /** The files that have this fate, by change set. */
  parts: { id: string; files: JournalFile[] }[];
}

/** What the screen says of the change sets that `standing` was made from: one line for each fate that occurs. */
export function reportOf(standing: Standing, turnId?: string): FateReport[] {
  const made = standing.sets.filter((set) => !set.reverts && (turnId ?? set.turnId) === set.turnId);
  const sorted = made.map((set) => ({
    id: set.id,
    byFate: Map.groupBy(set.files, (file) => standing.fateOf(set, file)),
  }));
  return FATES.flatMap((fate) => {
    const parts = sorted
      .map(({ id, byFate }) => ({ id, files: byFate.get(fate) ?? [] }))
      .filter(({ files }) => files.length > 0);
    const names = shortNamesOf(parts.flatMap(({ files }) => files));
    return parts.length > 0 ? [{ fate, names, parts }] : [];
  });
}
