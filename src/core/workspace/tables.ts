import type { Table } from 'dexie';
import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { mountOf } from '@/base/paths';
import { link, text, time } from '@/store/shapes';
import { defineTable } from '@/store/table';
import { dropUnusedBlobs } from './blob-erasure';
import { forkChangeSets, forkDraft, forkSeen } from './fork';
import { identifyChangeSets, identifyDrafts, placeChangeSet, placeDraft, traceDrafts } from './format-2';
import {
  DIRECTORY,
  JOURNAL_TALLY,
  UNWRITTEN_TALLY,
  type ChangeSet,
  type Discard,
  type DraftFile,
  type Folder,
  type Grant,
  type SeenFile,
  type StoredBlob,
  type StoredFilters,
  type Trail,
} from './records';

declare module '@/store/db' {
  interface Db {
    folders: Table<Folder, string>;
    grants: Table<Grant, [string, string]>;
    seen: Table<SeenFile, [string, string]>;
    drafts: Table<DraftFile, [string, string]>;
    trails: Table<Trail, [string, string]>;
    discards: Table<Discard, string>;
    changeSets: Table<ChangeSet, string>;
    blobs: Table<StoredBlob, string>;
    searchFilters: Table<StoredFilters, [string, string]>;
  }
}

const hash = text.regex(/^[0-9a-f]{64}$/);
export const versionShape = hash.or(z.literal(DIRECTORY)).nullable();
export const changeShape = z.object({ path: text, before: versionShape, after: versionShape });
export const placedShape = changeShape.extend({ folderId: text });
const trailShape = placedShape.omit({ after: true }).extend({
  chatId: text,
  strokes: z.array(z.object({ turnId: link, askedAt: time, after: versionShape })),
});

const folders = defineTable('folders', {
  indexes: 'id, &name',
  erasedWith: {},
  erasure: {
    final: true,
    // One in browser storage goes with its files, and what the user saved into them is in Audit.
    isWrittenBy: ({ name, handle }, _operation, { path }) =>
      !handle && typeof path === 'string' && mountOf(path) === name && path.startsWith('/'),
  },
  copies: 'local',
  fork: 'skip',
});

const grants = defineTable('grants', {
  indexes: '[folderId+scope], folderId, scope',
  erasedWith: { scope: 'chats', folderId: 'folders' },
  erasure: 'plain',
  copies: 'local',
  async fork({ db, now }, { sourceId, chatId }) {
    const given = await db.grants.where({ scope: sourceId }).toArray();
    await db.grants.bulkAdd(given.map((grant) => ({ ...grant, scope: chatId, updatedAt: now() })));
  },
});

const seen = defineTable('seen', {
  indexes: '[chatId+path], chatId',
  erasedWith: { chatId: 'chats' },
  erasure: 'plain',
  copies: {
    shape: z.object({ chatId: text, path: text, at: time, earlier: z.array(z.object({ at: time })) }),
    merge: 'whole',
    fromBackup: 'harmless',
  },
  fork: forkSeen,
  migrations: { 2: { row: (row) => ({ ...row, at: 0, earlier: [] }) } },
});

const drafts = defineTable('drafts', {
  indexes: '[chatId+path], chatId',
  erasedWith: { chatId: 'chats', folderId: 'folders' },
  erasure: 'plain',
  namesBlobs: true,
  copies: { shape: placedShape.extend({ chatId: text }), merge: 'whole', fromBackup: 'harmless' },
  // They follow from the fork's trails.
  fork: 'skip',
  migrations: { 2: { row: placeDraft, database: identifyDrafts } },
});

const trails = defineTable('trails', {
  indexes: '[chatId+path], chatId',
  erasedWith: { chatId: 'chats', folderId: 'folders' },
  erasure: 'plain',
  namesBlobs: true,
  copies: { shape: trailShape, merge: 'whole', fromBackup: 'harmless' },
  fork: forkDraft,
  migrations: { 2: { database: traceDrafts } },
});

const discards = defineTable('discards', {
  indexes: 'id, chatId',
  erasedWith: { chatId: 'chats' },
  erasure: 'plain',
  namesBlobs: true,
  copies: {
    shape: z.object({ id: text, chatId: text, trails: z.array(trailShape) }),
    merge: 'whole',
    fromBackup: 'harmless',
  },
  fork: 'skip',
});

const changeSets = defineTable('changeSets', {
  indexes: 'id, chatId, turnId, state, original, *reverts',
  erasedWith: { chatId: 'chats' },
  erasure: {
    check({ state }) {
      if (state === 'applying')
        throw new DeskhandError(
          'purge_busy',
          'A chat is still writing to its folder. Try again once it has.',
        );
    },
  },
  namesBlobs: true,
  outdates: [{ key: JOURNAL_TALLY }, { key: UNWRITTEN_TALLY }],
  copies: {
    shape: z.object({
      id: text,
      chatId: text,
      turnId: text,
      askedAt: time,
      state: text,
      files: z.array(placedShape),
    }),
    merge: 'whole',
    // Another device would try to finish a write that is under way.
    atRest: (set) => (set.state === 'applying' ? null : set),
    fromBackup: { disarm: (set) => ({ ...set, imported: true }) },
  },
  fork: forkChangeSets,
  migrations: { 2: { row: placeChangeSet, database: identifyChangeSets } },
});

const blobs = defineTable('blobs', {
  indexes: 'hash',
  erasedWith: {},
  erasure: { after: dropUnusedBlobs },
  copies: { shape: z.object({ hash }), merge: 'whole', fromBackup: 'harmless', isLarge: true },
  fork: 'skip',
});

const searchFilters = defineTable('searchFilters', {
  indexes: '[folderId+directory], folderId',
  erasedWith: { folderId: 'folders' },
  erasure: 'plain',
  copies: 'local',
  fork: 'skip',
});

export const workspaceTables = [
  folders,
  grants,
  seen,
  drafts,
  trails,
  discards,
  changeSets,
  blobs,
  searchFilters,
];
