import { z } from 'zod';
import { DeskhandError, found } from '@/base/errors';
import { clip } from '@/base/text';
import { MAX_ATTACHMENTS, type Attachment } from '@/core/chat/attachment-records';
import type { Mention } from '@/core/chat/records';
import { readUpload, withNotices } from '@/core/documents/reading';
import { chatInput } from '@/core/operations/inputs';
import { defineOperation, defineUserOperation } from '@/core/operations/operation';
import { coverFile } from '@/core/workspace/veil/cover-file';
import { isBuiltInSecret } from '@/core/workspace/veil/names';
import { atomically, type Db } from '@/store/db';

const NOTICE_ROOM = 200;

function partOf(id: string, { text, notices = [] }: Attachment, start: number, length: number): string {
  const part = clip(text.slice(start), Math.max(length - NOTICE_ROOM - notices.join().length, NOTICE_ROOM));
  const end = start + part.length;
  const cut = `Cut at ${end} of ${text.length} characters. Read on with use_tool read_attachment ${JSON.stringify({ id, start: end })}.`;
  return withNotices(part, end < text.length ? [...notices, cut] : notices);
}

/** Takes attachments out of the composer, for a message. They share `limit`. */
export async function takeAttachments(db: Db, ids: string[], limit: number): Promise<Mention[]> {
  const taken: Mention[] = [];
  for (const id of ids) {
    const attachment = found(await db.attachments.get(id), 'attachment');
    await db.attachments.update(id, { sent: 1 });
    taken.push({
      path: attachment.name,
      text: partOf(id, attachment, 0, Math.floor(limit / ids.length)),
      attachmentId: id,
    });
  }
  return taken;
}

const attachDocument = defineUserOperation({
  name: 'attach_document',
  description: "Add a document or text file to a chat's next message.",
  input: chatInput.extend({
    name: z.string().min(1).max(300),
    bytes: z.instanceof(Uint8Array),
    encoding: z.string().optional(),
  }),
  risk: 'record',
  needs: ['documents', 'models'],
  async run({ chat_id: chatId, name, bytes, encoding }, context) {
    const { db, newId, secrets } = context;
    const { text: read, notices } = await readUpload(
      { name, bytes, encoding },
      { ...context, caller: { kind: 'user', chatId } },
    );
    const text = await secrets.coverText(read, 'file');
    const covered = await coverFile(bytes, { secrets, hasSecretName: isBuiltInSecret, passUnopenable: true });
    // A secret that shows in the text and not in the bytes, as in a PDF, cannot be taken out of the original.
    const isStuck = text !== read && covered.bytes === bytes;
    const data = isStuck ? '' : (await import('@exodus/bytes/base64.js')).toBase64(covered.bytes);
    await atomically(db, async () => {
      if ((await db.attachments.where({ chatId, sent: 0 }).count()) >= MAX_ATTACHMENTS) {
        throw new DeskhandError('too_many_attachments', `A message can have ${MAX_ATTACHMENTS} files.`, {
          limit: MAX_ATTACHMENTS,
        });
      }
      await db.attachments.add({ id: newId(), chatId, name, text, notices, data, sent: 0 });
    });
  },
});

const removeAttachment = defineUserOperation({
  name: 'remove_attachment',
  description: 'Remove a file that has not been sent.',
  input: z.object({ id: z.string() }),
  risk: 'record',
  atomic: true,
  async run({ id }, { db }) {
    if ((await db.attachments.get(id))?.sent === 0) await db.attachments.delete(id);
  },
});

const readAttachment = defineOperation({
  name: 'read_attachment',
  description: 'Read on in a long file that the user attached to a message.',
  input: z.object({ id: z.string(), start: z.int().min(0).default(0).describe('In characters') }),
  risk: 'read',
  repeatable: true,
  reach: 'extra',
  async run({ id, start }, { db, settings, caller }) {
    const copies = db.attachments
      .where({ chatId: caller.chatId ?? '' })
      .and(({ original }) => original === id);
    const attachment = found((await db.attachments.get(id)) ?? (await copies.first()), 'attachment');
    return {
      text:
        start < attachment.text.length
          ? partOf(id, attachment, start, settings.outputLimit)
          : `It has only ${attachment.text.length} characters.`,
    };
  },
});

export const attachmentOperations = [attachDocument, removeAttachment, readAttachment] as const;
