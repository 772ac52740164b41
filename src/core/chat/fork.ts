import type { Store } from '@/store/store';
import type { Fork } from '@/store/table';

export async function forkEntries({ db, newId }: Store, { chatId, turnIds }: Fork): Promise<void> {
  // What briefs a turn comes before its message, so it can name a turn that is left out.
  const ids = new Map(turnIds);
  const copyOf = (id: string): string => ids.get(id) ?? (ids.set(id, newId()).get(id) as string);
  const entries = (await db.entries.bulkGet([...ids.keys()])).filter((entry) => entry !== undefined);
  await db.entries.bulkAdd(
    entries.map((entry) => ({
      ...entry,
      id: copyOf(entry.id),
      chatId,
      parentId: entry.parentId && copyOf(entry.parentId),
      turnId: copyOf(entry.turnId),
    })),
  );
}

export async function forkCalls({ db, newId }: Store, { sourceId, chatId, turnIds }: Fork): Promise<void> {
  const calls = await db.calls.where('chatId').equals(sourceId).toArray();
  await db.calls.bulkAdd(
    calls.flatMap((call) => {
      const entryId = turnIds.get(call.entryId);
      return entryId ? { ...call, id: newId(), chatId, entryId } : [];
    }),
  );
}

/** The fork gets copies, so that it outlives its source. What its model was told still names the originals. */
export async function forkAttachments({ db, newId }: Store, { chatId }: Fork): Promise<void> {
  for (const entry of await db.entries.where('chatId').equals(chatId).toArray()) {
    if (entry.kind !== 'user' || !entry.mentions?.some(({ attachmentId }) => attachmentId)) continue;
    for (const mention of entry.mentions) {
      const file = mention.attachmentId && (await db.attachments.get(mention.attachmentId));
      if (!file) continue;
      mention.attachmentId = newId();
      await db.attachments.add({
        ...file,
        id: mention.attachmentId,
        chatId,
        original: file.original ?? file.id,
      });
    }
    await db.entries.put(entry);
  }
}
