import { z } from 'zod';
import { clip } from '@/base/text';
import { chatInput } from '@/core/operations/inputs';
import { defineUserOperation } from '@/core/operations/operation';
import { messageOf, QUOTED_LENGTH } from '@/features/changes/comment-text';

export const addComment = defineUserOperation({
  name: 'add_line_comment',
  description: "Comment on a line of a chat's draft. It waits until the comments are sent.",
  input: chatInput.extend({
    path: z.string(),
    side: z.enum(['old', 'new']),
    line: z.int().min(1),
    quote: z.string(),
    text: z.string().trim().min(1).max(10_000),
  }),
  risk: 'record',
  covers: ['quote', 'text'],
  atomic: true,
  async run({ chat_id: chatId, ...comment }, { db, newId, now }) {
    await db.lineComments.add({
      ...comment,
      quote: clip(comment.quote, QUOTED_LENGTH),
      id: newId(),
      chatId,
      updatedAt: now(),
    });
  },
});

export const removeComment = defineUserOperation({
  name: 'remove_line_comment',
  description: 'Remove a line comment that was not sent.',
  input: z.object({ id: z.string() }),
  risk: 'record',
  atomic: true,
  run: ({ id }, { db }) => db.lineComments.delete(id),
});

export const sendComments = defineUserOperation({
  name: 'send_line_comments',
  description: "Send a chat's line comments to its agent, as one message.",
  input: chatInput,
  risk: 'record',
  run: ({ chat_id: chatId }, { db, invoke, withLock }) =>
    withLock(`comments:${chatId}`, async () => {
      const comments = await db.lineComments.where({ chatId }).sortBy('id');
      if (comments.length === 0) return;
      await invoke('send_message', { chat_id: chatId, text: messageOf(comments) });
      await db.lineComments.bulkDelete(comments.map(({ id }) => id));
    }),
});
