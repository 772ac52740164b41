import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { chatToMarkdown, fileNameOf } from '@/core/chat/markdown';
import type { Chat } from '@/core/chat/records';
import { readSince, type Step } from '@/core/chat/transcript';
import { chatInput } from '@/core/operations/inputs';
import { defineUserOperation, type FeatureHooks } from '@/core/operations/operation';
import { withProgress } from '@/core/operations/progress';
import type { Db } from '@/store/db';
import { FORMAT_VERSION } from '@/store/migrations';

const FORMATS = {
  md: { type: 'text/markdown', render: async (text: string) => text },
  json: { type: 'application/json', render: async (text: string) => text },
  html: {
    type: 'text/html',
    render: async (text: string) => (await import('./chat-html')).markdownToPage(text),
  },
  docx: {
    type: 'application/vnd.openxmlformats-officedocument.wordprocessingml.document',
    render: async (text: string) => (await import('@/core/documents/making/docx')).markdownToDocx(text),
  },
};

/** Every branch, as stored. */
async function chatToJson(db: Db, chat: Chat): Promise<string> {
  const entries = await db.entries
    .where('[chatId+depth]')
    .between([chat.id, 0], [chat.id, Infinity])
    .toArray();
  const calls = await db.calls
    .where('[chatId+entryId]')
    .between([chat.id, ''], [chat.id, '\uffff'])
    .toArray();
  return JSON.stringify({ format: 'deskhand-chat', version: FORMAT_VERSION, chat, entries, calls }, null, 2);
}

async function stepsToExport(db: Db, leafId: string, hooks: readonly FeatureHooks[]): Promise<Step[]> {
  const steps = await readSince(db, leafId, () => false);
  for (const step of steps)
    for (const { exportAnswer } of hooks)
      if (exportAnswer && step.entry.kind === 'assistant')
        step.entry = { ...step.entry, text: await exportAnswer(db, step.entry.text) };
  return steps;
}

const exportChat = defineUserOperation({
  name: 'export_chat',
  description: 'Make a file of a chat: the branch in use as Markdown, HTML or DOCX, or every branch as JSON.',
  input: chatInput.extend({ format: z.enum(['md', 'json', 'html', 'docx']) }),
  risk: 'read',
  async run({ chat_id: chatId, format }, { db, secrets, hooks }) {
    const chat = await db.chats.get(chatId);
    if (!chat?.leafId) throw new DeskhandError('empty_chat', 'This chat has no messages yet.');
    const text =
      format === 'json'
        ? await chatToJson(db, chat)
        : chatToMarkdown(chat, await stepsToExport(db, chat.leafId, hooks));
    // Tool calls are JSON within JSON, where the rules would not see past the escapes.
    await secrets.learn(
      text.replace(/\\+(["n])/g, (_, sign) => (sign === 'n' ? '\n' : '"')),
      'user',
    );
    const { type, render } = FORMATS[format];
    return new File([await render(secrets.hide(text))], `${fileNameOf(secrets.hide(chat.title))}.${format}`, {
      type,
    });
  },
});

const importChats = defineUserOperation({
  name: 'import_chats',
  description: 'Import exports of Deskhand, ChatGPT and Claude, and logs of Claude Code, Codex and pi.',
  input: z.object({ files: z.array(z.instanceof(File)).min(1) }),
  risk: 'record',
  needs: ['catalogue'],
  async run({ files }, context) {
    const { importChats: importAll } = await import('./import-chats');
    return withProgress(context, (report) => importAll(context, files, report));
  },
});

export const interchangeOperations = [exportChat, importChats] as const;
