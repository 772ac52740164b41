import { z } from 'zod';
import { DeskhandError, found } from '@/base/errors';
import { ancestorsOf } from '@/base/paths';
import { postNote } from '@/core/agent/inbox';
import { stagedPaths } from '@/core/agent/staging';
import { openCallsOnDraft } from '@/core/chat/family';
import { chatInput } from '@/core/operations/inputs';
import { defineUserOperation } from '@/core/operations/operation';
import { keep, storeContents } from '@/core/workspace/blobs';
import type { FileStore } from '@/core/workspace/disk/disk';
import { versionOn } from '@/core/workspace/disk/versions';
import { cutAt, discard } from '@/core/workspace/draft/discards';
import { saveTrails, trailOf, trailsOf } from '@/core/workspace/draft/drafts';
import { Overlay } from '@/core/workspace/draft/overlay';
import { followSeen } from '@/core/workspace/draft/seen';
import { Merger } from '@/core/workspace/draft/stroke-merges';
import { endOf, withWaypoints } from '@/core/workspace/draft/strokes';
import { recogniseAll, writableDisks } from '@/core/workspace/journal/disks';
import { namesOf, someOf } from '@/core/workspace/journal/notes';
import { isFile, type Trail } from '@/core/workspace/records';
import { atomically } from '@/store/db';
import { oneAsShown, pickHunks, shownFiles, shownHunk } from './review';
import { draftAsShown } from './shown';

export const discardDraft = defineUserOperation({
  name: 'discard_draft',
  description:
    "Drop files from a chat's draft. The disk is not touched, and restore_discard brings them back.",
  input: shownFiles,
  risk: 'record',
  atomic: true,
  async run({ chat_id: chatId, files: shown }, context) {
    const files = await draftAsShown(context, chatId, shown, 'discard');
    const trails = await trailsOf(context.db, chatId);
    const picked = files.map(({ path }) => found(trails.get(path), 'file'));
    const parts = withWaypoints(picked, trails).map((trail) => cutAt(trail, -Infinity));
    await discard(context, chatId, 'files', parts);
    await postNote(context, chatId, `The user discarded your changes to: ${namesOf(files)}`);
  },
});

export const discardHunk = defineUserOperation({
  name: 'discard_hunk',
  description: 'Drop one hunk from a drafted file, and tell the agent which. restore_discard brings it back.',
  input: shownHunk,
  risk: 'record',
  async run({ chat_id: chatId, file: shown, hunk }, context) {
    const { db } = context;
    const { bytes, quote } = await pickHunks(context, await oneAsShown(context, chatId, shown), hunk, false);
    const merger = new Merger(db);
    const trail = found(await trailOf(db, chatId, shown.path), 'file');
    const parts = await merger.split(trail, await keep(merger.contents, bytes));
    await atomically(db, async () => {
      await oneAsShown(context, chatId, shown);
      await storeContents(db, merger.contents);
      await discard(context, chatId, 'hunk', [parts]);
      await postNote(context, chatId, `The user rejected this hunk, and it is gone from the draft. ${quote}`);
    });
  },
});

function cannotRestore(path: string): DeskhandError {
  return new DeskhandError(
    'restore_collides',
    `${path} has changed in the same place since, so nothing was brought back.`,
    { path },
  );
}

/** The draft's trails with a discard joined back in. A path that has left the draft starts from the disk. */
async function rejoined(
  store: FileStore,
  merger: Merger,
  now: Map<string, Trail>,
  gone: Trail[],
): Promise<Trail[]> {
  const trails: Trail[] = [];
  for (const onward of gone) {
    const { chatId, path } = onward;
    let trail = now.get(path);
    if (!trail || endOf(trail) === trail.before) {
      const disks = await writableDisks(store, chatId, [onward]);
      const before = await versionOn(disks.at(path), path, merger.contents);
      if (trail?.before !== before) trail = { ...onward, before, strokes: [] };
    }
    const joined = await merger.join(trail, onward);
    // Against a disk that has moved on, the old diff comes back as it was, and applying it shows the conflict.
    if (!joined && endOf(trail) !== trail.before) throw cannotRestore(path);
    trails.push(joined ?? onward);
  }
  const overlay = new Overlay();
  for (const trail of [...now.values(), ...trails]) overlay.set(trail.path, endOf(trail));
  const isBuried = (path: string): boolean =>
    ancestorsOf(path).some((parent) => isFile(overlay.versions.get(parent)));
  const misfit = [...overlay.versions].find(([path, version]) => version && isBuried(path));
  if (misfit) throw cannotRestore(misfit[0]);
  return trails;
}

export const restoreDiscard = defineUserOperation({
  name: 'restore_discard',
  description: "Bring back into a chat's draft what a discard or a rewind took out of it.",
  input: chatInput.extend({ id: z.string() }),
  risk: 'record',
  async run({ chat_id: chatId, id }, context) {
    const { db } = context;
    const { trails: gone } = found(await db.discards.get({ id, chatId }), 'discard');
    await recogniseAll(context, chatId, gone);
    const merger = new Merger(db);
    const now = await trailsOf(db, chatId);
    const trails = await rejoined(context, merger, now, gone);
    await atomically(db, async () => {
      found(await db.discards.get(id), 'discard');
      const waiting = stagedPaths(await openCallsOnDraft(db, chatId));
      const latest = await trailsOf(db, chatId);
      if (
        gone.some(
          ({ path }) =>
            waiting.has(path) || JSON.stringify(latest.get(path)) !== JSON.stringify(now.get(path)),
        )
      )
        throw new DeskhandError('draft_changed', 'The draft changed after it was shown. Look at it again.');
      await storeContents(db, merger.contents);
      await saveTrails(context, trails);
      await db.discards.delete(id);
      for (const trail of gone)
        await followSeen(context, chatId, { path: trail.path, from: trail.before, to: endOf(trail) });
      const paths = gone.filter((trail) => endOf(trail) !== trail.before).map(({ path }) => path);
      await postNote(
        context,
        chatId,
        `The user brought back into the draft your changes to: ${someOf(paths)}`,
      );
    });
  },
});
