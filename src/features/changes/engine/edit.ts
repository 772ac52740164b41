import type { Bytes } from '@/base/entries';
import { DeskhandError, found } from '@/base/errors';
import { mountOf } from '@/base/paths';
import { encodeLike } from '@/base/text';
import { postNote } from '@/core/agent/inbox';
import { stagedPaths } from '@/core/agent/staging';
import { openCallsOnDraft } from '@/core/chat/family';
import { chatInput, editInput, fileChangeInput } from '@/core/operations/inputs';
import { defineUserOperation, type Context } from '@/core/operations/operation';
import { bytesOf, keep, storeContents } from '@/core/workspace/blobs';
import { assertFileSize } from '@/core/workspace/disk/disk';
import { addToDraft, draftMoved, draftOf, saveTrails, trailOf } from '@/core/workspace/draft/drafts';
import { mergeThreeWay } from '@/core/workspace/draft/merge';
import { Merger } from '@/core/workspace/draft/stroke-merges';
import { endOf } from '@/core/workspace/draft/strokes';
import { DIRECTORY, type Trail, type Version } from '@/core/workspace/records';
import { openWorkspace } from '@/core/workspace/open';
import { atomically } from '@/store/db';

/** Why an edit was not saved, and the `version` to send as `over` if the user wants it saved all the same. */
export interface Obstacle {
  cause: 'collides' | 'deleted' | 'left';
  version: Version;
  /** What the file holds now. */
  bytes: Bytes | null;
}

/** A file that has left the draft enters it again as the disk has it. */
async function fromDisk(context: Context, chatId: string, path: string, merger: Merger): Promise<Trail> {
  const workspace = await openWorkspace(context, chatId);
  workspace.assertWritable(path);
  const { folder } = found(
    workspace.mounts.find((mount) => mount.folder.name === mountOf(path)),
    'folder',
  );
  const isDirectory = (await workspace.statTrue(path))?.kind === 'directory';
  const before = isDirectory ? DIRECTORY : await keep(merger.contents, await workspace.readTrue(path));
  return { chatId, path, folderId: folder.id, before, strokes: [], updatedAt: 0 };
}

export const editDraft = defineUserOperation({
  name: 'edit_draft',
  description:
    "Replace a drafted file's text before it is applied. What the agent changed meanwhile is merged in. If it cannot be, nothing is saved, and the answer says why.",
  input: chatInput.extend({
    file: fileChangeInput.describe('As it was shown'),
    ...editInput.partial({ original: true }).shape,
  }),
  risk: 'record',
  async run({ chat_id: chatId, file: shown, text, over, ...given }, context): Promise<Obstacle | null> {
    const { db } = context;
    const draft = await draftOf(db, chatId);
    const own = draft.find(({ path }) => path === shown.path);
    const file = (own?.after === null && draft.find(({ renamedFrom }) => renamedFrom === own.path)) || own;
    const path = file?.path ?? shown.path;
    const encoding = given.encoding ?? file?.encoding;
    const original = given.original ?? found((await bytesOf(db, shown.after)) ?? undefined, 'version');
    const edited = await encodeLike(text, original, encoding);

    const merger = new Merger(db);
    const trail = file
      ? found(await trailOf(db, chatId, path), 'file')
      : await fromDisk(context, chatId, path, merger);
    const version = endOf(trail);
    const current = await merger.bytesOf(version);
    const bytes =
      over === version || (file && version === shown.after)
        ? edited
        : file && current && mergeThreeWay(original, edited, current);
    if (!bytes) return { cause: !file ? 'left' : current ? 'collides' : 'deleted', version, bytes: current };

    assertFileSize(path, bytes.length);
    if (version === DIRECTORY) throw new DeskhandError('path_taken', `${path} is a directory now.`, { path });
    const end = await keep(merger.contents, bytes);
    // The edit goes into every stroke that it can, so that rewinding a later message does not take it along.
    const strokes = await merger.carryStrokes(trail, { from: version, to: end, end, winner: 'ours' });
    await atomically(db, async () => {
      if (stagedPaths(await openCallsOnDraft(db, chatId)).has(path)) {
        const message = `A change to ${path} waits for approval. Decide on that, and then save.`;
        throw new DeskhandError('edit_waits', message, { path });
      }
      const latest = (await draftOf(db, chatId)).find((one) => one.path === path);
      if (latest?.after !== file?.after) throw draftMoved(path);
      await storeContents(db, merger.contents);
      if (file) await saveTrails(context, [{ ...trail, encoding, strokes }]);
      else await addToDraft(context, chatId, [{ ...trail, after: end, encoding }]);
      await postNote(
        context,
        chatId,
        `The user edited ${path} in the draft. Read it again before you change it.`,
      );
    });
    return null;
  },
});
