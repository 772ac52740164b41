import type { NavigateFunction } from 'react-router';
import { SEARCHABLES } from '@/app/searchables';
import { found } from '@/base/errors';
import { bestMatch, termsOf } from '@/base/search-terms';
import type { Hit } from '@/features/search/contract';
import { db } from '@/kit/db';
import { showOverlay } from '@/kit/overlay';
import { listOf } from '@/kit/slots';
import { useShownHit } from './hit-dialog';
import { showWords } from './show-words';

/** Goes to the hit's screen, with the word that was searched for in view. */
export async function openHit(hit: Hit, query: string, navigate: NavigateFunction): Promise<void> {
  const source = found(
    SEARCHABLES.find(({ table }) => table === hit.table),
    'table',
  );
  const row = found(await db.table<object>(hit.table).get(hit.id), 'record');
  const [text, terms] = [source.textOf(row), termsOf(query)];
  await navigate((await source.locate?.(db, row)) ?? hit.route);
  const span = bestMatch(text, terms);
  if (span && source.shownOf && !bestMatch(source.shownOf(row), terms)) {
    useShownHit.setState({ title: hit.title, text, span });
    showOverlay('hit');
  } else showWords(listOf('search.kinds').find(({ kind }) => kind === hit.kind)?.within ?? 'main', terms);
}
