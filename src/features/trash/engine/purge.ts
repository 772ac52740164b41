import { Dexie, type Collection, type Table } from 'dexie';
import { DeskhandError } from '@/base/errors';
import type { TrashKind, WorkRecord } from '@/features/work/contract';
import type { Store } from '@/store/store';
import { hashesIn, type Erased } from './traces';

/** `erased` collects what `eraseTraces` then looks for. */
type Purge = (store: Store, id: string, erased: Erased) => Promise<void>;

/** False for what another tab has restored or purged since the user saw it. */
async function isTrashed(table: Table<Pick<WorkRecord, 'deletedAt'>, string>, id: string): Promise<boolean> {
  return typeof (await table.get(id))?.deletedAt === 'number';
}

async function eraseRecords(erased: Erased, kind: TrashKind, records: Collection): Promise<void> {
  await records.each(({ id, createdAt }: WorkRecord) => erased.records.set(id, { kind, createdAt }));
  await records.delete();
}

const eraseChat: Purge = async (store, chatId, erased) => {
  const { db } = store;
  const sets = await db.changeSets.where({ chatId }).toArray();
  if (
    (await db.runs.get(chatId))?.state.status === 'running' ||
    sets.some(({ state }) => state === 'applying')
  ) {
    throw new DeskhandError(
      'purge_busy',
      'A chat is still stopping, or writing to its folder. Try again once it has.',
    );
  }
  for (const childId of await db.chats.where({ parentId: chatId }).primaryKeys())
    await eraseChat(store, childId, erased);
  const ofChat = (table: Table, index: string): Collection =>
    table.where(index).between([chatId, Dexie.minKey], [chatId, Dexie.maxKey]);
  const calls = ofChat(db.calls, '[chatId+entryId]');
  const drafted = [];
  for (const table of [db.drafts, db.trails, db.discards])
    drafted.push(await table.where('chatId').equals(chatId).toArray());
  for (const hash of hashesIn([sets, await calls.toArray(), drafted])) erased.hashes.add(hash);
  await calls.delete();
  await ofChat(db.entries, '[chatId+depth]').delete();
  for (const table of [
    db.runs,
    db.inbox,
    db.partials,
    db.drafts,
    db.trails,
    db.discards,
    db.lineComments,
    db.seen,
    db.seenTasks,
    db.changeSets,
    db.attachments,
    db.requests,
    db.images,
    db.loadedSkills,
    db.origins,
  ]) {
    await table.where('chatId').equals(chatId).delete();
  }
  await db.grants.where({ scope: chatId }).delete();
  await db.tasks.where({ chatId }).modify({ chatId: null, updatedAt: store.now() });
  await eraseRecords(erased, 'task', db.tasks.where({ planId: chatId }));
  await eraseRecords(erased, 'chat', db.chats.where({ id: chatId }));
};

/** Each works on the database alone, in the caller's transaction. A link to what is gone counts as no link. */
export const PURGES: Record<TrashKind, Purge> = {
  async chat(store, id, erased) {
    if (await isTrashed(store.db.chats, id)) await eraseChat(store, id, erased);
  },
  async project({ db }, id, erased) {
    if (!(await isTrashed(db.projects, id))) return;
    await db.memories.filter(({ projectId }) => projectId === id).delete();
    await eraseRecords(erased, 'task', db.tasks.where({ deletedWith: id }));
    await eraseRecords(erased, 'project', db.projects.where({ id }));
  },
  async idea({ db }, id, erased) {
    if (!(await isTrashed(db.ideas, id))) return;
    await db.evaluations.where({ ideaId: id }).delete();
    await eraseRecords(erased, 'idea', db.ideas.where({ id }));
  },
  async task({ db }, id, erased) {
    if (!(await isTrashed(db.tasks, id))) return;
    await eraseRecords(erased, 'task', db.tasks.where({ deletedWith: id }));
    await eraseRecords(erased, 'task', db.tasks.where({ id }));
  },
};
