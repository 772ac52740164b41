import { postNote } from '@/agent/inbox';
import { stagedPaths } from '@/agent/staging';
import { atomically } from '@/data/db';
import { DeskhandError, found } from '@/data/errors';
import { openCallsOnDraft } from '@/data/family';
import type { Bytes, Version } from '@/data/file-records';
import { bytesOf, keep, storeContents, type Contents } from '@/files/blobs';
import { assertFileSize } from '@/files/disk';
import { addToDraft, draftMoved, draftOf } from '@/files/drafts';
import { mergeThreeWay } from '@/files/merge';
import { encodeLike } from '@/files/text';
import { openWorkspace } from '@/files/workspace';
import { chatInput, editInput, fileChangeInput } from '@/operations/inputs';
import { defineUserOperation } from '@/operations/operation';

/** Why an edit was not saved, and the `version` to send as `over` if the user wants it saved all the same. */
export interface Obstacle {
  cause: 'collides' | 'deleted' | 'left';
  version: Version;
  /** What the file holds now. */
  bytes: Bytes | null;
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

    async function onDisk(): Promise<Bytes | null> {
      const workspace = await openWorkspace(context, chatId);
      workspace.assertWritable(path);
      return workspace.readTrue(path);
    }
    const contents: Contents = new Map();
    const current = file ? await bytesOf(db, file.after) : await onDisk();
    const version = await keep(contents, current);
    const bytes =
      over === version || (file && version === shown.after)
        ? edited
        : file && current && mergeThreeWay(original, edited, current);
    if (!bytes) return { cause: !file ? 'left' : current ? 'collides' : 'deleted', version, bytes: current };

    assertFileSize(path, bytes.length);
    const after = await keep(contents, bytes);
    await atomically(db, async () => {
      if (stagedPaths(await openCallsOnDraft(db, chatId)).has(path)) {
        const message = `A change to ${path} waits for approval. Decide on that, and then save.`;
        throw new DeskhandError('edit_waits', message, { path });
      }
      const latest = (await draftOf(db, chatId)).find((one) => one.path === path);
      if (latest?.after !== file?.after) throw draftMoved(path);
      await storeContents(db, contents);
      await addToDraft(context, chatId, [{ path, before: version, after, encoding }]);
      await postNote(
        context,
        chatId,
        `The user edited ${path} in the draft. Read it again before you change it.`,
      );
    });
    return null;
  },
});
