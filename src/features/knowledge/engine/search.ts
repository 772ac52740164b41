import { LRUCache } from 'lru-cache';
import { toFailure } from '@/base/errors';
import { clip } from '@/base/text';
import type { ModelAccess } from '@/core/models/ask';
import type { ModelRef } from '@/core/models/records';
import type { KnowledgeBase, PassageVector, Recall, Recalled, Source } from '@/features/knowledge/contract';
import { currentRefs, staleAmong } from '@/features/knowledge/staleness';
import type { Db } from '@/store/db';
import { countTerms, fuse, rankByText, termsOf, type Counted } from './ranking';
import { passagesOf } from './spans';

const MAX_QUERY_LENGTH = 2000;
const MAX_EMBEDDED_LENGTH = 400;
const QUERY_SECONDS = 15;
const NEAREST = 8;
/** Unasked, a match must reach this share of the best one's score, or this cosine. */
const MIN_SHARE = 0.35;
const MIN_COSINE = 0.35;
const CACHED_SOURCES = 50;

interface Candidate extends Counted {
  found: Recalled;
  /** As the model gets it. */
  shown: string;
  /** Of a passage: its source and start. */
  place?: string;
}

/** By source and version: counting a long one's terms takes too long to do for each message. */
const counted = new LRUCache<string, Candidate[]>({ max: CACHED_SOURCES });

function passageCandidates({ id, baseId, ref, name, text }: Source): Candidate[] {
  const key = `${id}:${ref}:${name}`;
  const candidates =
    counted.get(key) ??
    passagesOf(text).map(({ start, end }) => {
      const passage = text.slice(start, end).trim();
      return {
        ...countTerms(passage),
        found: { ref, title: name, text: passage, baseId, sourceId: id },
        shown: `[${ref}] From ${name}\n${passage}`,
        place: `${id}:${start}`,
      };
    });
  counted.set(key, candidates);
  return candidates;
}

async function candidatesOf(db: Db, { id: baseId, embeddingModel }: KnowledgeBase): Promise<Candidate[]> {
  const approved = await db.knowledge.where({ baseId, status: 'approved' }).toArray();
  const stale = await staleAmong(db, approved);
  const entries = approved.filter(({ id }) => !stale.has(id));
  const sources = embeddingModel ? await db.sources.where({ baseId }).toArray() : [];
  return [
    ...entries.map(({ id, ref, title, body, tags, evidence }) => {
      const quotes = evidence.map(({ quote }) => quote.replace(/\s+/g, ' '));
      return {
        // A word of the title counts twice.
        ...countTerms([title, title, ...tags, body, ...quotes].join('\n')),
        found: { ref, title, text: body, baseId, entryId: id },
        shown: [`[${ref}] ${title}`, body, ...quotes.map((quote) => `Quote: ${quote}`)].join('\n'),
      };
    }),
    ...sources.flatMap(passageCandidates),
  ];
}

export interface Search {
  bases: KnowledgeBase[];
  query: string;
  /** Keeps only what is clearly about the query, for a search that nobody asked for. */
  strict?: boolean;
  wordsOnly?: boolean;
  chatId?: string;
  signal: AbortSignal;
}

async function currentVectors(db: Db, baseIds: string[], { model }: ModelRef): Promise<PassageVector[]> {
  const refs = await currentRefs(db);
  const rows = await db.vectors.where('baseId').anyOf(baseIds).toArray();
  return rows.filter((row) => row.model === model && row.sourceRef === refs.get(row.sourceId));
}

/** The places of the passages nearest in meaning, a list for each model. */
async function nearest(
  access: ModelAccess,
  { bases, query, strict, chatId, signal }: Search,
): Promise<string[][]> {
  const lists: string[][] = [];
  for (const key of new Set(bases.map(({ embeddingModel }) => JSON.stringify(embeddingModel)))) {
    const model = JSON.parse(key) as ModelRef | null;
    const ids = bases
      .filter(({ embeddingModel }) => JSON.stringify(embeddingModel) === key)
      .map(({ id }) => id);
    const rows = model ? await currentVectors(access.db, ids, model) : [];
    if (!model || rows.length === 0) continue;
    const { embed } = await import('@/core/models/embed');
    const [wanted] = await embed(access, {
      model,
      texts: [clip(query, MAX_EMBEDDED_LENGTH)],
      signal,
      seconds: QUERY_SECONDS,
      chatId,
    });
    const scored = rows.map(({ sourceId, start, vector }) => ({
      place: `${sourceId}:${start}`,
      cosine: vector.reduce((sum, value, index) => sum + value * (wanted?.[index] ?? 0), 0),
    }));
    lists.push(
      scored
        .filter(({ cosine }) => cosine > (strict ? MIN_COSINE : 0))
        .sort((a, b) => b.cosine - a.cosine)
        .slice(0, NEAREST)
        .map(({ place }) => place),
    );
  }
  return lists;
}

export interface Hits extends Pick<Recall, 'failure'> {
  hits: Pick<Candidate, 'found' | 'shown'>[];
}

/** Best first. If the embedding model fails, the words alone decide, and `failure` says why. */
export async function search(access: ModelAccess, request: Search): Promise<Hits> {
  const { bases, query, strict } = request;
  const candidates = (await Promise.all(bases.map((base) => candidatesOf(access.db, base)))).flat();
  const terms = [...new Set(termsOf(clip(query, MAX_QUERY_LENGTH)))];
  const ranked = rankByText(candidates, terms);
  const byText = ranked
    .filter(
      ({ score, matched }) =>
        !strict || (score >= (ranked[0]?.score ?? 0) * MIN_SHARE && matched >= (terms.length > 4 ? 2 : 1)),
    )
    .map(({ item }) => item);
  if (request.wordsOnly) return { hits: byText };
  try {
    const places = new Map(candidates.map((candidate) => [candidate.place, candidate]));
    const byMeaning = (await nearest(access, request)).map((list) =>
      list.flatMap((place) => places.get(place) ?? []),
    );
    return { hits: fuse([byText, ...byMeaning]) };
  } catch (error) {
    return { hits: byText, failure: toFailure(error) };
  }
}
