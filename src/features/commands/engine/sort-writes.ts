import { ancestorsOf, parentOf } from '@/base/paths';
import { ignoredAmong } from '@/core/workspace/search/walk';
import type { Workspace } from '@/core/workspace/workspace';
import { cacheOf, marksReport, type Cache } from './caches';
import type { Scratch, ScratchWrite } from './scratch';
import { entryOf, type Write, type Writes } from './writes';

export interface Sorted {
  /** For the draft. */
  changes: Write[];
  scratch: ScratchWrite[];
  /** Reports and the like that went to the scratch, which someone might look for on the disk. */
  products: Set<string>;
  /** Caches that the command removed, and that the disk keeps. */
  leftOnDisk: Set<string>;
}

interface Command {
  asksToDelete: boolean;
  workspace: Workspace;
  scratch: Scratch;
  writes: Writes;
}

/** Whether what has the name of a cache is one. */
async function isCache({ root, kind }: Cache, { workspace, scratch, writes }: Command): Promise<boolean> {
  if (kind === 'cache') return true;
  if (kind === 'holder') {
    const isRemoved = writes.get(root)?.kind === 'absent';
    return !isRemoved && [...writes.filled.keys()].some((other) => parentOf(other) === root);
  }
  if (scratch.has(root) || scratch.in(root).length > 0) return true;
  if (kind === 'report' && ![...(writes.filled.get(root) ?? [])].some((path) => marksReport(path, root)))
    return false;
  const stat = await workspace.statTrue(root);
  return !stat || (await ignoredAmong(workspace, [{ path: root, kind: stat.kind }])).size > 0;
}

/** Parts a command's writes into those for the draft and those for the scratch. */
export async function sortWrites(command: Command): Promise<Sorted> {
  const { asksToDelete, workspace, scratch, writes } = command;
  const sorted: Sorted = { changes: [], scratch: [], products: new Set(), leftOnDisk: new Set() };
  const drafted = new Set(workspace.drafted);
  const verdicts = new Map<string, boolean>();

  async function isChange({ path, kind, cache, origin }: Write): Promise<boolean> {
    if (!cache || drafted.has(path)) return true;
    const { root } = cache;
    if (!verdicts.has(root)) verdicts.set(root, await isCache(cache, command));
    if (!verdicts.get(root)) return true;
    if (kind === 'absent') {
      if (writes.removed.has(parentOf(root))) return true;
      return asksToDelete && !writes.filled.has(root) && workspace.canWrite(path);
    }
    // A file of the folder that is moved here must not end in a place that gets emptied.
    if (!origin || !writes.get(origin)?.isMounted || cacheOf(origin, false)?.root === root) return false;
    return (await workspace.statTrue(origin)) !== null;
  }

  for (const write of writes.all) {
    const { path, kind, isMounted, isNew, cache } = write;
    const stored = isMounted && kind === 'absent' ? await workspace.statTrue(path) : null;
    if (!isMounted || (kind === 'absent' && !stored)) {
      sorted.scratch.push({ path, entry: entryOf(write) });
    } else if (!cache || (await isChange(write))) {
      sorted.changes.push(write);
      sorted.scratch.push({ path, entry: null });
    } else {
      const entry = stored?.kind === 'file' ? 'gone' : entryOf(write);
      sorted.scratch.push({ path, entry, root: cache.root });
      if (entry instanceof Uint8Array && cache.kind !== 'cache') sorted.products.add(cache.root);
      if (!isNew && writes.removed.has(path) && (asksToDelete || !writes.filled.has(cache.root)))
        if (stored ?? (await workspace.statTrue(path))) sorted.leftOnDisk.add(cache.root);
    }
  }

  // A directory can leave the disk only with the files in it that earlier commands have hidden.
  const going = new Set(sorted.changes.filter(({ kind }) => kind === 'absent').map(({ path }) => path));
  for (const { path, kind } of going.size > 0 ? scratch.below('/') : []) {
    if (kind !== 'gone' || writes.get(path) || !ancestorsOf(path).some((above) => going.has(above))) continue;
    sorted.changes.push({ path, kind: 'absent', pieces: [], size: 0, isNew: false, isMounted: true });
    sorted.scratch.push({ path, entry: null });
  }
  return sorted;
}
