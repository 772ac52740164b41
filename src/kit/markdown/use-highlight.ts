import { wrap, type Remote } from 'comlink';
import { useEffect, useId, useState } from 'react';
import { isPartMissing } from '@/base/errors';
import { noteMissingPart } from '@/kit/versions';
import type { Highlighter, Token } from './highlighter';

/** Longer code stays plain. */
export const MAX_HIGHLIGHTED = 200_000;

let shared: Remote<Highlighter> | undefined;

function highlighter(): Remote<Highlighter> {
  if (shared) return shared;
  const worker = new Worker(new URL('../../../workers/highlight.ts', import.meta.url), { type: 'module' });
  worker.onerror = ({ message }) => message || noteMissingPart();
  return (shared = wrap<Highlighter>(worker));
}

interface Coloured {
  language: string;
  code: string;
  lines: Token[][];
}

/** The tokens of as many leading lines of `code` as are ready. `code` ends with a line ending. */
export function useHighlight(language: string, code: string): Token[][] {
  const id = useId();
  const [done, setDone] = useState<Coloured>({ language, code: '', lines: [] });
  useEffect(() => {
    if (!language || !code || code.length > MAX_HIGHLIGHTED) return;
    // Answers come in order, and each continues the one before it, so none may be dropped.
    void highlighter()(id, language, code).then(
      ({ from, lines }) =>
        setDone((earlier) => ({ language, code, lines: [...earlier.lines.slice(0, from), ...lines] })),
      // Without its grammar, the code stays plain.
      (error: unknown) => (isPartMissing(error) ? noteMissingPart() : reportError(error)),
    );
  }, [id, language, code]);
  return done.language === language && code.startsWith(done.code) ? done.lines : [];
}
