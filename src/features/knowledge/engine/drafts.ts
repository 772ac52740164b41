import type { Evidence, KnowledgeEntry, Source, Wording } from '@/features/knowledge/contract';
import { findQuote } from '@/features/knowledge/quotes';
import type { Store } from '@/store/store';
import { noteEvent } from './timeline';

export function evidenceFor({ id, ref, text }: Source, quote: string): Evidence | null {
  const span = findQuote(text, quote);
  return span && { sourceId: id, sourceRef: ref, quote: text.slice(span.start, span.end) };
}

/** Puts a new entry into the review queue, and returns its id. */
export async function queueEntry(
  { db, newId, now }: Store,
  entry: Wording & Pick<KnowledgeEntry, 'baseId' | 'evidence'>,
): Promise<string> {
  const id = newId();
  return db.knowledge.add({ ...entry, id, ref: `K${id.slice(-8)}`, status: 'draft', updatedAt: now() });
}

/** Like `queueEntry`, unless the base has that point already. Returns the id of the one or the other. */
export async function addDraft(
  store: Store,
  source: Source,
  wording: Wording,
  evidence: Evidence[],
): Promise<string> {
  const { db, now } = store;
  const { baseId, name, chatId } = source;
  // A retry, or a new version of the source, brings the same points again. What the user decided on them stays.
  const twin = await db.knowledge
    .where({ baseId })
    .filter(
      (entry) =>
        entry.title.toLowerCase() === wording.title.toLowerCase() &&
        entry.evidence.some(
          ({ sourceId, quote }) => sourceId === source.id && evidence.some((one) => one.quote === quote),
        ),
    )
    .first();
  if (twin) {
    const renewed = twin.evidence.map(
      (old) => (old.sourceId === source.id && evidenceFor(source, old.quote)) || old,
    );
    await db.knowledge.update(twin.id, { evidence: renewed, updatedAt: now() });
    return twin.id;
  }
  const id = await queueEntry(store, { ...wording, baseId, evidence });
  await noteEvent(store, { entryId: id, kind: 'compiled', name, chatId });
  return id;
}
