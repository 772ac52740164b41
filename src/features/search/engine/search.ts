import { Dexie, type IntervalTree } from 'dexie';
import { inTurns, type Budget } from '@/base/search-memory';
import { anyOf, bestMatch, termsOf } from '@/base/search-terms';
import { clip } from '@/base/text';
import type { ContentSearch, Hit, Searchable, SearchQuery } from '@/features/search/contract';
import type { Db } from '@/store/db';
import { TextCache } from './text-cache';

const BEFORE_MATCH = 40;
const SNIPPET_LENGTH = 180;
/** Of the budget, for a table with large rows. */
const LARGE_SHARE = 0.25;

function snippetOf(text: string, terms: string[]): string[] {
  const start = Math.max(0, (bestMatch(text, terms)?.start ?? 0) - BEFORE_MATCH);
  const part = clip(text.slice(start).replace(/^[\uDC00-\uDFFF]/, ''), SNIPPET_LENGTH);
  return `${start > 0 ? '…' : ''}${part}${start + SNIPPET_LENGTH < text.length ? '…' : ''}`
    .replace(/\s+/g, ' ')
    .split(anyOf(terms));
}

async function describe(db: Db, source: Searchable, ids: string[], terms: string[]): Promise<Hit[]> {
  const hits = await Promise.all(
    (await db.table<object>(source.table).bulkGet(ids)).map(async (row, index) => {
      const place = row && (await source.describe(db, row));
      return place
        ? [
            {
              ...place,
              kind: source.kind,
              table: source.table,
              id: ids[index] as string,
              time: source.timeOf(row),
              snippet: snippetOf(source.textOf(row), terms),
            },
          ]
        : [];
    }),
  );
  return hits.flat();
}

function invalidate(cache: TextCache, keys: IntervalTree | null | undefined): void {
  if (!keys || !('from' in keys)) return;
  cache.invalidate(keys.from, keys.to);
  invalidate(cache, keys.l);
  invalidate(cache, keys.r);
}

/** The sources are searched in their order. `budget` is for each. */
export function createContentSearch(db: Db, sources: Searchable[], budget: Budget): ContentSearch {
  const caches = sources.map((source) => {
    const share = source.rowsAtOnce ? LARGE_SHARE : 1;
    return { source, share, cache: new TextCache(db.table(source.table), source, budget.inUse * share) };
  });
  if (budget.inUse > 0) {
    // Dexie reports the keys that every tab and worker has written.
    Dexie.on('storagemutated', (parts) => {
      for (const { source, cache } of caches) invalidate(cache, parts[`idb://${db.name}/${source.table}/`]);
    });
  }
  let latest: SearchQuery;
  const inTurn = inTurns(() => caches.forEach(({ cache, share }) => cache.shrink(budget.idle * share)));

  const run: ContentSearch = async (query, onHits) => {
    const terms = termsOf(query.text);
    const { since = 0, limit } = query;
    for (const { source, cache } of caches) {
      if (terms.length === 0 || (query.kind && query.kind !== source.kind)) continue;
      let found = 0;
      for await (const docs of cache.pages()) {
        for (let at = 0; at < docs.length && found < limit;) {
          const ids: string[] = [];
          for (let doc = docs[at]; doc && found + ids.length < limit; doc = docs[++at]) {
            const { text, time } = doc;
            if (time >= since && terms.every((term) => text.includes(term))) ids.push(doc.id);
          }
          const hits = ids.length > 0 ? await describe(db, source, ids, terms) : [];
          found += hits.length;
          if (hits.length > 0) await onHits(hits);
        }
        if (latest !== query) return;
        if (found >= limit) break;
      }
    }
  };

  return (query, onHits) => {
    latest = query;
    return inTurn(() => run(query, onHits));
  };
}
