import type { Db } from '@/store/db';
import type { Source } from './contract';
import { findQuote } from './quotes';

export interface CitationCheck {
  /** `changed`: the source is no longer the text that was cited, or is gone. */
  state: 'verified' | 'changed' | 'unverified';
  sourceId?: string;
  quote: string;
}

function judge(source: Source, citedRef: string, quote: string): CitationCheck {
  const same = source.ref === citedRef;
  // Of an older version nothing is kept, so a quote that is gone cannot be told from one that never was.
  const state = !same ? 'changed' : findQuote(source.text, quote) ? 'verified' : 'unverified';
  return { state, sourceId: source.id, quote };
}

/** A citation holds only if its quote is in the source itself. An entry's own wording proves nothing. */
export async function checkCitation(db: Db, ref: string, given: string): Promise<CitationCheck> {
  if (ref.startsWith('S')) {
    const sources = await db.sources.where({ refs: ref }).toArray();
    const source = sources.find((one) => one.ref === ref) ?? sources[0];
    return source ? judge(source, ref, given) : { state: 'unverified', quote: given };
  }
  let entry = await db.knowledge.get({ ref });
  for (let hops = 0; entry?.mergedInto && hops < 50; hops++) entry = await db.knowledge.get(entry.mergedInto);
  const evidence = entry?.status === 'approved' ? entry.evidence : [];
  const quote = given || (evidence[0]?.quote ?? '');
  const checks: CitationCheck[] = [];
  for (const { sourceId, sourceRef, quote: proven } of evidence) {
    const source = await db.sources.get(sourceId);
    const once = findQuote(proven, quote) ?? (source && findQuote(source.text, quote));
    if (!once) checks.push({ state: 'unverified', sourceId: source?.id, quote });
    else checks.push(source ? judge(source, sourceRef, quote) : { state: 'changed', quote });
  }
  const best = (wanted: CitationCheck['state']): CitationCheck | undefined =>
    checks.find(({ state }) => state === wanted);
  return best('verified') ?? best('changed') ?? checks[0] ?? { state: 'unverified', quote };
}
