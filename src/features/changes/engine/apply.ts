import type { Bytes } from '@/base/entries';
import { found, fromFailure } from '@/base/errors';
import { currentCause } from '@/core/chat/family';
import { keep, storeContents } from '@/core/workspace/blobs';
import type { FileStore } from '@/core/workspace/disk/disk';
import { versionOn } from '@/core/workspace/disk/versions';
import { saveTrails, trailsOf } from '@/core/workspace/draft/drafts';
import { Merger } from '@/core/workspace/draft/stroke-merges';
import { endOf, sharesOf, withWaypoints } from '@/core/workspace/draft/strokes';
import { changedOnDisk, recogniseAll, writableDisks } from '@/core/workspace/journal/disks';
import { applyChanges, type Application } from '@/core/workspace/journal/journal';
import type { DraftFile, FileChange, JournalFile, Trail, Version } from '@/core/workspace/records';
import { atomically } from '@/store/db';
import { draftAsShown } from './shown';

interface Request {
  chatId: string;
  shown: FileChange[];
  /** What to write for a file, if not all of its draft. */
  part?: (file: DraftFile) => Promise<Bytes>;
}

interface Reconciled {
  file: DraftFile;
  /** The file's trail from what the disk holds now, and the version to write. Absent after a collision. */
  merged?: { trail: Trail; written: Version };
  disk: Version;
}

/** A file that changed on disk since its diff was made is merged three ways. */
async function reconcile(
  merger: Merger,
  trail: Trail,
  disk: Version,
  wanted: Version,
): Promise<Reconciled['merged']> {
  if (disk === trail.before || disk === endOf(trail))
    return { trail, written: disk === trail.before ? wanted : disk };
  const end = await merger.carry(endOf(trail), trail.before, disk);
  const written = await merger.carry(wanted, trail.before, disk);
  if (end === undefined || written === undefined) return undefined;
  const strokes = await merger.carryStrokes(trail, { from: trail.before, to: disk, end });
  return { trail: { ...trail, before: disk, strokes }, written };
}

/** Works out what to write. A file that cannot be merged is marked as a conflict, and then nothing is written. */
async function plan(store: FileStore, { chatId, shown, part }: Request): Promise<Application> {
  const { db } = store;
  const act = part ? undefined : 'apply';
  await recogniseAll(store, chatId, await draftAsShown(store, chatId, shown, act));
  const [draft, trails] = await atomically(db, async () => {
    return [await draftAsShown(store, chatId, shown, act), await trailsOf(db, chatId)] as const;
  });
  const disks = await writableDisks(store, chatId, draft);
  const merger = new Merger(db);
  const all = await Promise.all(
    draft.map(async (file): Promise<Reconciled> => {
      const disk = await versionOn(disks.at(file.path), file.path, merger.contents);
      const wanted = part ? await keep(merger.contents, await part(file)) : file.after;
      return {
        file,
        disk,
        merged: await reconcile(merger, found(trails.get(file.path), 'file'), disk, wanted),
      };
    }),
  );
  const outdated = all.filter(({ file, merged }) => merged?.trail.before !== file.before);
  if (outdated.length > 0) {
    await atomically(db, async () => {
      await draftAsShown(store, chatId, shown, act);
      await storeContents(db, merger.contents);
      for (const { file, disk, merged } of outdated) {
        if (merged) await saveTrails(store, [merged.trail]);
        else await db.drafts.put({ ...file, conflict: { disk }, updatedAt: store.now() });
      }
    });
  }

  const files: JournalFile[] = [];
  const applied: Trail[] = [];
  for (const { file, merged } of all) {
    if (!merged) throw changedOnDisk(file.path);
    const { trail, written } = merged;
    const [upTo, onward] = written === endOf(trail) ? [trail] : await merger.split(trail, written);
    const rest = onward && { strokes: onward.strokes, instead: endOf(trail) };
    files.push({ ...file, before: trail.before, after: written, rest });
    applied.push(upTo);
  }
  const id = store.newId();
  const { turnId, askedAt } = await currentCause(db, chatId, store.now());
  const now = { turnId: turnId ?? id, askedAt };
  const shares = sharesOf(withWaypoints(applied, trails), now);
  return { id, chatId, ...now, origin: 'draft', files, shares, contents: merger.contents };
}

export async function applyShown(store: FileStore, request: Request): Promise<void> {
  const { failure } = await applyChanges(store, () => plan(store, request));
  if (failure) throw fromFailure(failure);
}
