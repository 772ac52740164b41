import { Dexie, type IntervalTree } from 'dexie';
import escapeRegExp from 'escape-string-regexp';
import { inTurns, type Budget } from '@/base/search-memory';
import { clip } from '@/base/text';
import type { ContentSearch, Hit, Searchable, SearchQuery } from '@/features/search/contract';
import type { Db } from '@/store/db';
import { TextCache } from './text-cache';

const BEFORE_MATCH = 40;
const SNIPPET_LENGTH = 180;

function termsOf(text: string): string[] {
  return [...text.toLowerCase().matchAll(/["“]([^"”]+)["”]|\S+/g)].map(([word, phrase]) => phrase ?? word);
}

function snippetOf(text: string, terms: string[]): string[] {
  const pattern = new RegExp(`(${terms.map(escapeRegExp).join('|')})`, 'i');
  const start = Math.max(0, text.search(pattern) - BEFORE_MATCH);
  const part = clip(text.slice(start).replace(/^[\uDC00-\uDFFF]/, ''), SNIPPET_LENGTH);
  return `${start > 0 ? '…' : ''}${part}${start + SNIPPET_LENGTH < text.length ? '…' : ''}`
    .replace(/\s+/g, ' ')
    .split(pattern);
}

async function describe(db: Db, source: Searchable, ids: string[], terms: string[]): Promise<Hit[]> {
  const hits = await Promise.all(
    (await db.table<{ id: string }>(source.table).bulkGet(ids)).map(async (row) => {
      const place = row && (await source.describe(db, row));
      return place
        ? [
            {
              ...place,
              kind: source.kind,
              id: row.id,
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

/** `budget` is for each kind of record. */
export function createContentSearch(db: Db, sources: Searchable[], budget: Budget): ContentSearch {
  const caches = sources.map((source) => ({
    source,
    cache: new TextCache(db.table(source.table), source, budget.inUse),
  }));
  if (budget.inUse > 0) {
    // Dexie reports the keys that every tab and worker has written.
    Dexie.on('storagemutated', (parts) => {
      for (const { source, cache } of caches) invalidate(cache, parts[`idb://${db.name}/${source.table}/`]);
    });
  }
  let latest: SearchQuery;
  const inTurn = inTurns(() => caches.forEach(({ cache }) => cache.shrink(budget.idle)));

  const run: ContentSearch = async (query, onHits) => {
    const terms = termsOf(query.text);
    const { since = 0, limit } = query;
    // The small tables come first, so that their hits do not wait for a first reading of all chats.
    for (const { source, cache } of caches.toReversed()) {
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
