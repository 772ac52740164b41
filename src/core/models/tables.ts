import type { Table } from 'dexie';
import { z } from 'zod';
import { text, time } from '@/store/shapes';
import { defineTable } from '@/store/table';
import {
  CHAT_TALLY,
  DAY_TALLY,
  DEVICE_PROVIDER,
  type Provider,
  type SentRequest,
  type StoredImage,
  type UsageRow,
} from './records';

declare module '@/store/db' {
  interface Db {
    providers: Table<Provider, string>;
    usage: Table<UsageRow, string>;
    requests: Table<SentRequest, string>;
    images: Table<StoredImage, [string, string]>;
  }
}

export const modelShape = z.object({ providerId: text, model: text });

const providers = defineTable('providers', {
  indexes: 'id',
  erasedWith: {},
  erasure: 'plain',
  copies: {
    shape: z.object({
      id: text,
      name: text,
      format: text,
      baseUrl: z.url(),
      models: z.array(z.object({ id: text })),
    }),
    merge: 'whole',
    fromBackup: {
      // Its host would get the chats, titles and summaries that the same backup points at it.
      disarm: (provider, own) =>
        provider.id === DEVICE_PROVIDER || (provider.baseUrl === own?.baseUrl && !own.unconfirmed)
          ? provider
          : { ...provider, unconfirmed: true },
      describe: ({ name, baseUrl }) => ({ effect: 'contacts', title: name, text: baseUrl }),
    },
    // No file can point a key of ours at another host.
    async onArrival(db, rows) {
      for (const { id, baseUrl } of rows) {
        const own = await db.providers.get(id);
        if (!own || new URL(own.baseUrl).origin !== new URL(baseUrl).origin) await db.secrets.delete(id);
      }
      return rows;
    },
  },
  fork: 'skip',
});

const usage = defineTable('usage', {
  indexes: 'id, at, rootChatId, turnId',
  // It holds no text, and the spending caps count on it.
  erasedWith: {},
  erasure: 'plain',
  outdates: [{ key: DAY_TALLY }, { key: CHAT_TALLY, by: 'rootChatId' }],
  copies: {
    shape: modelShape.extend({ id: text, at: time, inputTokens: z.number(), outputTokens: z.number() }),
    merge: 'whole',
    fromBackup: 'harmless',
  },
  fork: 'skip',
});

const requests = defineTable('requests', {
  indexes: 'id, chatId',
  erasedWith: { chatId: 'chats' },
  erasure: 'plain',
  copies: 'local',
  fork: 'skip',
});

const images = defineTable('images', {
  indexes: '[chatId+id], chatId, [chatId+sent]',
  erasedWith: { chatId: 'chats' },
  erasure: 'plain',
  copies: {
    shape: z.object({
      chatId: text,
      id: text,
      mediaType: text.regex(/^image\/(png|jpeg|gif|webp)$/),
      data: text,
    }),
    merge: 'whole',
    fromBackup: 'harmless',
    isLarge: true,
  },
  async fork({ db }, { sourceId, chatId }) {
    const sent = await db.images.where({ chatId: sourceId, sent: 1 }).toArray();
    await db.images.bulkAdd(sent.map((image) => ({ ...image, chatId })));
  },
});

export const modelTables = [providers, usage, requests, images];
