import { fromBase64, toBase64 } from '@exodus/bytes/base64.js';
import type { Table } from 'dexie';
import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { modelShape } from '@/core/models/tables';
import { identifyCalls, placeCall } from '@/core/workspace/format-2';
import { changeShape, placedShape } from '@/core/workspace/tables';
import { link, text, time } from '@/store/shapes';
import { defineTable } from '@/store/table';
import type { Attachment } from './attachment-records';
import { forkAttachments, forkCalls, forkEntries } from './fork';
import {
  MODES,
  type Call,
  type Chat,
  type Entry,
  type InboxItem,
  type PartialReply,
  type Run,
} from './records';

declare module '@/store/db' {
  interface Db {
    chats: Table<Chat, string>;
    inbox: Table<InboxItem, string>;
    entries: Table<Entry, string>;
    calls: Table<Call, string>;
    attachments: Table<Attachment, string>;
    runs: Table<Run, string>;
    partials: Table<PartialReply, string>;
  }
}

const chats = defineTable('chats', {
  indexes: 'id, parentId, wantsTitle, activeAt',
  erasedWith: { parentId: 'chats' },
  erasure: { final: true },
  copies: {
    shape: z
      .object({
        id: z.uuid(),
        title: text,
        leafId: link,
        mode: z.enum(MODES),
        model: modelShape.nullable(),
        activeAt: time,
        deletedAt: time.nullable(),
        parentId: text.optional(),
      })
      // A sub-agent's chat is younger than its parent, so no chain of parents can be a cycle.
      .refine(({ id, parentId }) => !parentId || parentId < id),
    merge: 'fields',
    fromBackup: {
      disarm: (chat, own) => ({
        ...chat,
        mode: own?.mode ?? (chat.mode === 'auto' ? 'ask' : chat.mode),
        workingFolderId: own ? own.workingFolderId : chat.workingFolderId,
      }),
      describe: ({ title, mode }) => ({ effect: 'permits', title, text: mode }),
    },
    // Asking a model for a title would be work that the import starts.
    onArrival: async (_db, rows, from) =>
      rows.map((chat) => (from === 'backup' && chat.wantsTitle ? { ...chat, wantsTitle: 0 } : chat)),
  },
  // `fork_chat` makes the fork's own row.
  fork: 'skip',
});

const inbox = defineTable('inbox', {
  indexes: 'id, chatId, [chatId+kind]',
  erasedWith: { chatId: 'chats' },
  erasure: 'plain',
  copies: {
    shape: z.object({ id: text, chatId: text, kind: text, text }),
    merge: 'whole',
    fromBackup: 'harmless',
  },
  // The fork's notes say what became of its changes, so they are made with its change sets.
  fork: 'skip',
});

const entry = z.object({
  id: text,
  chatId: text,
  parentId: link,
  depth: z.int().min(0),
  turnId: text,
  createdAt: time,
});

const entries = defineTable('entries', {
  indexes: 'id, [chatId+depth]',
  erasedWith: { chatId: 'chats' },
  erasure: 'plain',
  copies: {
    shape: z.discriminatedUnion('kind', [
      entry.extend({ kind: z.literal('segment'), system: text, tools: z.array(z.object({ name: text })) }),
      entry.extend({ kind: z.enum(['user', 'note']), text }),
      entry.extend({ kind: z.literal('assistant'), text, reasoning: text, ending: text, model: modelShape }),
    ]),
    merge: 'whole',
    fromBackup: 'harmless',
  },
  fork: forkEntries,
});

const result = z.object({ text });
const placed = z.array(placedShape);

const calls = defineTable('calls', {
  indexes: 'id, entryId, [chatId+entryId]',
  erasedWith: { chatId: 'chats' },
  erasure: 'plain',
  namesBlobs: true,
  copies: {
    shape: z.object({
      id: text,
      chatId: text,
      entryId: text,
      index: z.int(),
      name: text,
      arguments: text,
      state: z.discriminatedUnion('status', [
        z.object({ status: z.enum(['pending', 'running', 'needs-approval', 'needs-folder']) }),
        z.object({ status: z.literal('staged'), result, changes: placed, proposal: placed }),
        z.object({
          status: z.literal('done'),
          result,
          outcome: text,
          changes: z.array(changeShape).optional(),
        }),
      ]),
    }),
    merge: 'whole',
    // An approval that had not taken effect is asked for again, on its card.
    fromBackup: {
      disarm: ({ decision, ...call }) => (call.state.status === 'done' ? { ...call, decision } : call),
    },
  },
  fork: forkCalls,
  migrations: { 2: { row: placeCall, database: identifyCalls } },
});

const attachments = defineTable('attachments', {
  indexes: 'id, chatId, [chatId+sent]',
  erasedWith: { chatId: 'chats' },
  erasure: 'plain',
  copies: {
    shape: z.object({ id: text, chatId: text, name: text, text, data: text }),
    merge: 'whole',
    fromBackup: 'harmless',
    coverFiles: async (file, cover) => ({
      ...file,
      data: toBase64(await cover(fromBase64(file.data).slice())),
    }),
    isLarge: true,
  },
  fork: forkAttachments,
});

const runs = defineTable('runs', {
  indexes: 'chatId, state.status',
  erasedWith: { chatId: 'chats' },
  erasure: {
    check({ state }) {
      if (state.status === 'running')
        throw new DeskhandError('purge_busy', 'A chat is still stopping. Try again once it has.');
    },
  },
  copies: 'local',
  fork: 'skip',
});

const partials = defineTable('partials', {
  indexes: 'chatId',
  erasedWith: { chatId: 'chats' },
  erasure: 'plain',
  copies: 'local',
  fork: 'skip',
});

export const chatTables = [chats, inbox, entries, calls, attachments, runs, partials];
