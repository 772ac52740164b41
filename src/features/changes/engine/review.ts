import { z } from 'zod';
import type { Bytes } from '@/base/entries';
import { DeskhandError, found } from '@/base/errors';
import { clip, decodeText, encodeLike, isLossless } from '@/base/text';
import { chatInput, fileChangeInput } from '@/core/operations/inputs';
import { defineUserOperation } from '@/core/operations/operation';
import { bytesOf } from '@/core/workspace/blobs';
import { saveTrails, trailOf } from '@/core/workspace/draft/drafts';
import type { DraftFile, FileChange } from '@/core/workspace/records';
import type { Store } from '@/store/store';
import { applyShown } from './apply';
import { draftAsShown } from './shown';

const QUOTED_LENGTH = 2000;

export const shownFiles = chatInput.extend({ files: z.array(fileChangeInput).min(1) });
export const shownFile = chatInput.extend({ file: fileChangeInput });
export const shownHunk = shownFile.extend({ hunk: z.int().min(0).describe('Counted from 0') });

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
export async function pickHunks(
  store: Store,
  file: FileChange,
  index: number,
  alone: boolean,
): Promise<{ bytes: Bytes; quote: string }> {
  const { hunksOf, withHunks } = await import('@/core/workspace/draft/hunks');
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

export async function oneAsShown(store: Store, chatId: string, shown: FileChange): Promise<DraftFile> {
  return found((await draftAsShown(store, chatId, [shown]))[0], 'file');
}

export const applyDraft = defineUserOperation({
  name: 'apply_draft',
  description:
    "Write files of a chat's draft to the disk, as they were shown. Edits made on disk since are kept.",
  input: shownFiles,
  risk: 'edit',
  run: ({ chat_id: chatId, files: shown }, context) => applyShown(context, { chatId, shown }),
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

export const preferDraft = defineUserOperation({
  name: 'prefer_draft',
  description:
    "Settle a conflict for the draft: its diff now starts from the disk's version. Nothing is written.",
  input: shownFile,
  risk: 'record',
  atomic: true,
  async run({ chat_id: chatId, file: shown }, context) {
    const { conflict } = await oneAsShown(context, chatId, shown);
    const trail = found(await trailOf(context.db, chatId, shown.path), 'file');
    if (conflict) await saveTrails(context, [{ ...trail, before: conflict.disk }]);
  },
});
