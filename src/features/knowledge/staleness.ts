import { LRUCache } from 'lru-cache';
import type { Db } from '@/store/db';
import type { Evidence, KnowledgeEntry } from './contract';
import { findQuote } from './quotes';

/** By version and quote: a search through a long source takes too long to repeat for each message. */
const isQuoted = new LRUCache<string, boolean>({ max: 5000 });

/** The version of each source, by its id, read without its text. */
export async function currentRefs(db: Db): Promise<Map<string, string>> {
  return new Map((await db.sources.orderBy('[id+ref]').keys()) as unknown as [string, string][]);
}

/**
 * The ids of the entries that quote words which a new version of their source no longer has, and which the user has
 * not kept in spite of that. A deleted source contradicts nothing, so its entries are not among them.
 */
export async function staleAmong(db: Db, entries: KnowledgeEntry[]): Promise<Set<string>> {
  const refs = await currentRefs(db);
  const keyOf = ({ sourceId, quote }: Evidence): string => `${refs.get(sourceId)}:${quote}`;
  const doubtful = entries.flatMap(({ id, evidence }) =>
    evidence
      .filter(
        ({ sourceId, sourceRef, keptFor }) => ![undefined, sourceRef, keptFor].includes(refs.get(sourceId)),
      )
      .map((one) => ({ ...one, id, stands: isQuoted.get(keyOf(one)) })),
  );
  const unread = doubtful.filter(({ stands }) => stands === undefined);
  for (const [sourceId, group] of Map.groupBy(unread, (one) => one.sourceId)) {
    const { text = '', ref } = (await db.sources.get(sourceId)) ?? {};
    for (const one of group) {
      one.stands = findQuote(text, one.quote) !== null;
      isQuoted.set(`${ref}:${one.quote}`, one.stands);
    }
  }
  return new Set(doubtful.filter(({ stands }) => !stands).map(({ id }) => id));
}
