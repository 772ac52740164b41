import { z } from 'zod';
import { postNote } from '@/agent/inbox';
import { atomically } from '@/data/db';
import { DeskhandError, found } from '@/data/errors';
import type { Bytes, DraftFile, FileChange } from '@/data/file-records';
import type { Store } from '@/data/store';
import { bytesOf, keep, storeContents, type Contents } from '@/files/blobs';
import { assertFileSize } from '@/files/disk';
import { removeFromDraft, saveDraft } from '@/files/drafts';
import { namesOf } from '@/files/journal-notes';
import { clip, decodeText, encodeLike, isLossless } from '@/files/text';
import { chatInput, fileChangeInput } from '@/operations/inputs';
import { defineUserOperation } from '@/operations/operation';
import { applyShown } from './apply';
import { draftAsShown } from './shown';

const QUOTED_LENGTH = 2000;

const shownFiles = chatInput.extend({ files: z.array(fileChangeInput).min(1) });
export const shownFile = chatInput.extend({ file: fileChangeInput });
const shownHunk = shownFile.extend({ hunk: z.int().min(0).describe('Counted from 0') });

export async function textOf(
  { db }: Store,
  { path, encoding }: FileChange,
  version: string | null,
): Promise<{ bytes: Bytes; text: string }> {
  const bytes = found((await bytesOf(db, version)) ?? undefined, 'version');
  const text = decodeText(bytes, encoding);
  if (await isLossless(text, bytes, encoding)) return { bytes, text };
  throw new DeskhandError(
    'whole_file_only',
    `${path} is not UTF-8, so it can be applied or discarded only as a whole.`,
    { path },
  );
}

/** The file with one hunk alone, or with all but that one, and that hunk as the model should see it. */
async function pickHunks(
  store: Store,
  file: FileChange,
  index: number,
  alone: boolean,
): Promise<{ bytes: Bytes; quote: string }> {
  const { hunksOf, withHunks } = await import('@/files/hunks');
  const [before, after] = [await textOf(store, file, file.before), await textOf(store, file, file.after)];
  const hunks = hunksOf(before.text, after.text);
  const hunk = found(hunks[index], 'hunk');
  const text = withHunks(
    before.text,
    after.text,
    hunks.filter((one) => (one === hunk) === alone),
  );
  return {
    bytes: await encodeLike(text, before.bytes, file.encoding),
    quote: `${file.path}, near line ${hunk.oldStart}:\n${clip(hunk.lines.join('\n'), QUOTED_LENGTH)}`,
  };
}

/** Replaces the draft's copy of a file, if it is still the one that the user saw. */
export async function redraft(
  store: Store,
  chatId: string,
  { shown, bytes, note }: { shown: FileChange; bytes: Bytes; note: string },
): Promise<void> {
  assertFileSize(shown.path, bytes.length);
  const contents: Contents = new Map();
  const after = await keep(contents, bytes);
  await atomically(store.db, async () => {
    const file = await oneAsShown(store, chatId, shown);
    await storeContents(store.db, contents);
    await saveDraft(store.db, { ...file, after, updatedAt: store.now() });
    await postNote(store, chatId, note);
  });
}

export async function oneAsShown(store: Store, chatId: string, shown: FileChange): Promise<DraftFile> {
  return found((await draftAsShown(store, chatId, [shown], { halves: true }))[0], 'file');
}

export const applyDraft = defineUserOperation({
  name: 'apply_draft',
  description:
    "Write files of a chat's draft to the disk, as they were shown. Edits made on disk since are kept.",
  input: shownFiles,
  risk: 'edit',
  run: ({ chat_id: chatId, files: shown }, context) => applyShown(context, { chatId, shown }),
});

export const discardDraft = defineUserOperation({
  name: 'discard_draft',
  description: "Drop files from a chat's draft. The disk is not touched.",
  input: shownFiles,
  risk: 'record',
  atomic: true,
  async run({ chat_id: chatId, files: shown }, context) {
    const files = await draftAsShown(context, chatId, shown);
    await removeFromDraft(context, chatId, files);
    await postNote(context, chatId, `The user discarded your changes to: ${namesOf(files)}`);
  },
});

export const applyHunk = defineUserOperation({
  name: 'apply_hunk',
  description: "Write one hunk of a drafted file to the disk. The file's other hunks stay in the draft.",
  input: shownHunk,
  risk: 'edit',
  run: ({ chat_id: chatId, file, hunk }, context) =>
    applyShown(context, {
      chatId,
      shown: [file],
      part: async (drafted) => (await pickHunks(context, drafted, hunk, true)).bytes,
    }),
});

export const discardHunk = defineUserOperation({
  name: 'discard_hunk',
  description: 'Drop one hunk from a drafted file, and tell the agent which.',
  input: shownHunk,
  risk: 'record',
  async run({ chat_id: chatId, file: shown, hunk }, context) {
    const { bytes, quote } = await pickHunks(context, await oneAsShown(context, chatId, shown), hunk, false);
    await redraft(context, chatId, {
      shown,
      bytes,
      note: `The user rejected this hunk, and it is gone from the draft. ${quote}`,
    });
  },
});

export const preferDraft = defineUserOperation({
  name: 'prefer_draft',
  description:
    "Settle a conflict for the draft: its diff now starts from the disk's version. Nothing is written.",
  input: shownFile,
  risk: 'record',
  atomic: true,
  async run({ chat_id: chatId, file: shown }, context) {
    const { conflict, ...file } = await oneAsShown(context, chatId, shown);
    if (conflict) await saveDraft(context.db, { ...file, before: conflict.disk, updatedAt: context.now() });
  },
});
