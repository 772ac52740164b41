import type { Db } from '@/store/db';

/** Notes where a chat forks, after entries came from elsewhere, so that every branch can be reached. Call it in a transaction. */
export async function noteBranchPoints(db: Db, chatId: string, { afterLeaf = false } = {}): Promise<void> {
  const chat = await db.chats.get(chatId);
  if (!chat) return;
  const keys = await db.entries.where('[chatId+depth]').between([chatId, 0], [chatId, Infinity]).keys();
  const depths = keys.map((key) => Number((key as unknown[])[1]));
  const shared = new Set(depths.filter((depth, index) => depth === depths[index - 1]));
  const leaf = afterLeaf && chat.leafId ? await db.entries.get(chat.leafId) : undefined;
  if (leaf) shared.add(leaf.depth + 1);
  const entries = await db.entries
    .where('[chatId+depth]')
    .anyOf([...shared].map((depth) => [chatId, depth]))
    .toArray();
  const points = new Set(chat.branchPoints);
  const seen = new Set([leaf?.id]);
  for (const { parentId } of entries) if (parentId) (seen.has(parentId) ? points : seen).add(parentId);
  if (points.size > (chat.branchPoints?.length ?? 0))
    await db.chats.update(chatId, { branchPoints: [...points].sort() });
}
