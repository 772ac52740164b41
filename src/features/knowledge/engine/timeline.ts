import type { KnowledgeEvent } from '@/features/knowledge/contract';
import type { Store } from '@/store/store';

/** Given an `id`, noting the same thing twice leaves one line. */
export async function noteEvent(
  { db, now, newId }: Store,
  event: Omit<KnowledgeEvent, 'id' | 'at'> & { id?: string },
): Promise<void> {
  await db.knowledgeEvents.put({ id: newId(), ...event, at: now() });
}
