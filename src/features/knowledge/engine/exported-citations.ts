import { escapeText } from '@/core/documents/inline';
import { replaceCitations } from '@/features/knowledge/citation-syntax';
import { checkCitation } from '@/features/knowledge/citations';
import type { Db } from '@/store/db';

async function wordsFor(db: Db, ref: string, given: string): Promise<string> {
  const { state, sourceId = '', quote } = await checkCitation(db, ref, given);
  const name = escapeText((await db.sources.get(sourceId))?.name ?? '');
  const quoted = quote && `“${escapeText(quote.replace(/\s+/g, ' '))}”`;
  if (state === 'verified') return ` (Source: ${name}, ${quoted})`;
  if (state === 'changed')
    return ` (**Source changed or deleted since**: ${[name, quoted].filter(Boolean).join(', ')})`;
  return ` (**Not verified**: ${quoted || 'this citation'} was not found in ${name || 'any source'})`;
}

/** Outside the app a citation has no badge, so its check is put into words. */
export async function spellOutCitations(db: Db, answer: string): Promise<string> {
  const checks: Promise<string>[] = [];
  replaceCitations(answer, (ref, quote) => String(checks.push(wordsFor(db, ref, quote))));
  const words = await Promise.all(checks);
  return replaceCitations(answer, () => words.shift() ?? '');
}
