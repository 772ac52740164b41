import { z } from 'zod';
import { DeskhandError, found } from '@/base/errors';
import { postMessage } from '@/core/agent/inbox';
import { resume, resumePaused, stop, takeOverTurn, wake, wakeIfWaiting } from '@/core/agent/runs';
import { MAX_ATTACHMENTS } from '@/core/chat/attachment-records';
import { saveChat } from '@/core/chat/chats';
import { openCallsOnDraft, rootChatId } from '@/core/chat/family';
import { MODES } from '@/core/chat/records';
import { subjectOf } from '@/core/chat/transcript';
import { noModel } from '@/core/models/connect';
import { readChatSettings } from '@/core/models/facts';
import { EFFORTS } from '@/core/models/records';
import { chatInput, modelInput } from '@/core/operations/inputs';
import { defineUserOperation } from '@/core/operations/operation';
import { atomically } from '@/store/db';
import { attachmentOperations, takeAttachments } from './attachments';
import { branchOperations, leaveBranch } from './branches';
import { imageOperations, takeImages } from './images';
import { readMentions } from './mentions';
import { runOperations } from './run-controls';
import { titleFrom } from './titles';
import { offerTurn } from './turn-taking';

const MAX_MESSAGE_LENGTH = 1_000_000;

const messageText = z.string().trim().max(MAX_MESSAGE_LENGTH);

const encodingsInput = z
  .record(z.string(), z.string())
  .optional()
  .describe('Of the files that it names with @');

const sendMessage = defineUserOperation({
  name: 'send_message',
  description: 'Send a message in a chat. It waits its turn if the agent is busy.',
  input: chatInput
    .extend({
      text: messageText,
      image_ids: z.array(z.string()).default([]),
      attachment_ids: z.array(z.string()).max(MAX_ATTACHMENTS).default([]),
      encodings: encodingsInput,
      steer: z.boolean().default(false).describe('Join the turn under way at its next step'),
      replaces: z.string().optional().describe('An earlier message. This one starts a branch in its place'),
    })
    .refine(
      ({ text, image_ids: images, attachment_ids: files }) => text || images.length + files.length > 0,
      'The message is empty.',
    ),
  risk: 'record',
  needs: ['documents', 'models', 'otherCallers'],
  covers: ['text'],
  async run(
    { chat_id: chatId, text, image_ids: imageIds, attachment_ids: fileIds, steer, replaces, encodings },
    context,
  ) {
    const { db, now } = context;
    await atomically(db, () => saveChat(context, chatId));
    const settings = await readChatSettings(db, chatId);
    const named = await readMentions(chatId, text, settings.outputLimit, { ...context, encodings });
    const isPlain = !replaces && imageIds.length + fileIds.length === 0;
    return atomically(db, async () => {
      const takenBy = await offerTurn(context, chatId, isPlain ? text : undefined);
      if (takenBy) return takenBy;
      if (replaces) await leaveBranch(context, chatId, replaces);
      const chat = found(await db.chats.get(chatId), 'chat');
      const model = chat.model ?? settings.defaultModel;
      if (!model) throw noModel();
      const images = await takeImages(db, chatId, imageIds);
      const mentions = [...named.mentions, ...(await takeAttachments(db, fileIds, settings.outputLimit))];
      if (!chat.title) {
        const title = titleFrom(text || (images[0]?.name ?? mentions[0]?.path ?? ''));
        await saveChat(context, chatId, { title, wantsTitle: chat.parentId ? 0 : 1 });
      }
      await saveChat(context, chatId, { model, archived: false, deletedAt: null, activeAt: now() });
      await named.commit();
      await postMessage(context, {
        chatId,
        text,
        ...(mentions.length > 0 && { mentions }),
        ...(images.length > 0 && { images }),
        ...(steer && { steer }),
        // The queue is ordered by id, so the old message's puts this one before any that were held back.
        ...(replaces && { id: replaces }),
      });
      return chatId;
    });
  },
});

const updateQueuedMessage = defineUserOperation({
  name: 'update_queued_message',
  description: 'Reword a message that waits, or let it steer the turn under way.',
  input: z.object({
    id: z.string(),
    text: messageText.min(1).optional(),
    steer: z.boolean().optional(),
    encodings: encodingsInput,
  }),
  risk: 'record',
  needs: ['documents', 'models', 'otherCallers'],
  covers: ['text'],
  async run({ id, text, steer, encodings }, context) {
    const { db } = context;
    const taken = new DeskhandError('already_taken', 'The agent has already started on that message.');
    const item = await db.inbox.get(id);
    if (!item) throw taken;
    const { outputLimit } = await readChatSettings(db, item.chatId);
    const attached = item.mentions?.filter(({ attachmentId }) => attachmentId) ?? [];
    const named = await readMentions(item.chatId, text ?? '', outputLimit, { ...context, encodings });
    const wording = text && { text, mentions: [...named.mentions, ...attached] };
    await atomically(db, async () => {
      if (!(await db.inbox.get(id))) throw taken;
      await named.commit();
      await db.inbox.update(id, { ...wording, steer: !item.command && (steer ?? item.steer) });
    });
  },
});

const removeQueuedMessage = defineUserOperation({
  name: 'remove_queued_message',
  description: 'Take back a message that the agent has not started on.',
  input: z.object({ id: z.string() }),
  risk: 'record',
  atomic: true,
  run: ({ id }, { db }) => db.inbox.delete(id),
});

const stopRun = defineUserOperation({
  name: 'stop_run',
  description: "Stop a chat's run. What the model has written so far is kept.",
  input: chatInput,
  risk: 'record',
  atomic: true,
  run: ({ chat_id: chatId }, context) => stop(context, chatId),
});

const resumeRun = defineUserOperation({
  name: 'resume_run',
  description: 'Go on with a run that is paused or has failed, or with a queued message.',
  input: chatInput,
  risk: 'record',
  atomic: true,
  async run({ chat_id: chatId }, context) {
    await offerTurn(context, chatId);
    await resume(context, chatId);
  },
});

const decideCalls = defineUserOperation({
  name: 'decide_calls',
  description: 'Approve or reject calls that wait for the user. Each decision holds only for what was shown.',
  input: z.object({
    calls: z.array(z.object({ id: z.string(), subject: z.string() })),
    verdict: z.enum(['approve', 'reject']),
    reason: z.string().trim().max(10_000).optional(),
  }),
  risk: 'record',
  covers: ['reason'],
  atomic: true,
  async run({ calls, verdict, reason }, context) {
    for (const { id, subject } of calls) {
      const call = found(await context.db.calls.get(id), 'call');
      // A second click, or another tab, got there first. The card shows how it went.
      if (subjectOf(call) !== subject || call.decision?.subject === subject) continue;
      await context.db.calls.update(id, { decision: { verdict, subject, reason }, updatedAt: context.now() });
      await takeOverTurn(context, call.chatId);
      await wake(context, call.chatId);
    }
  },
});

const updateChat = defineUserOperation({
  name: 'update_chat',
  description: "Change a chat's title, mode, model, effort or working folder, or pin or archive it.",
  input: chatInput.extend({
    title: z.string().trim().min(1).max(200).optional(),
    mode: z.enum(MODES).optional(),
    model: modelInput.optional(),
    effort: z.enum(EFFORTS).nullable().optional(),
    working_folder_id: z.string().nullable().optional(),
    pinned: z.boolean().optional(),
    archived: z.boolean().optional(),
  }),
  risk: 'record',
  atomic: true,
  async run({ chat_id: chatId, working_folder_id: workingFolderId, mode, ...changes }, context) {
    await saveChat(context, chatId, { ...changes, ...(changes.title && { wantsTitle: 0 }) });
    // A sub-agent's chat has no mode or folder of its own.
    if (mode || workingFolderId !== undefined)
      await saveChat(context, await rootChatId(context.db, chatId), { mode, workingFolderId });
    if (changes.model) await resumePaused(context, 'price_unknown', (id) => id === chatId);
    if (!mode) return;
    // Sub-agents follow this chat's mode too.
    for (const call of await openCallsOnDraft(context.db, chatId)) await wakeIfWaiting(context, call.chatId);
    await wakeIfWaiting(context, chatId);
  },
});

const deleteChat = defineUserOperation({
  name: 'delete_chat',
  description: 'Stop a chat and remove it from the list. It can be restored.',
  input: chatInput,
  risk: 'record',
  atomic: true,
  async run({ chat_id: chatId }, context) {
    await stop(context, chatId);
    await saveChat(context, chatId, { deletedAt: context.now() });
  },
});

const restoreChat = defineUserOperation({
  name: 'restore_chat',
  description: 'Bring back a deleted chat.',
  input: chatInput,
  risk: 'record',
  atomic: true,
  async run({ chat_id: chatId }, context) {
    await saveChat(context, chatId, { deletedAt: null });
  },
});

export const chatOperations = [
  sendMessage,
  updateQueuedMessage,
  removeQueuedMessage,
  stopRun,
  resumeRun,
  decideCalls,
  updateChat,
  deleteChat,
  restoreChat,
  ...runOperations,
  ...branchOperations,
  ...imageOperations,
  ...attachmentOperations,
] as const;
