import { useLiveQuery } from 'dexie-react-hooks';
import { useMemo, type ReactElement } from 'react';
import type { CitationCheck } from '@/features/knowledge/citations';
import type { Span } from '@/features/knowledge/contract';
import { findQuote } from '@/features/knowledge/quotes';
import { db } from '@/kit/db';
import { Dialog } from '@/kit/dialog';
import { Excerpt } from '@/kit/excerpt';
import { t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { Loading } from '@/kit/states';

function locate(text: string, quote: string): Span | null {
  const start = quote ? text.indexOf(quote) : -1;
  return findQuote(text, quote) ?? (start < 0 ? null : { start, end: start + quote.length });
}

interface SourceDialogProps {
  id: string | undefined;
  quote?: string;
  state?: CitationCheck['state'];
  onClose: () => void;
}

export function SourceDialog({
  id = '',
  quote = '',
  state = 'verified',
  onClose,
}: SourceDialogProps): ReactElement {
  const source = useLiveQuery(async () => (await db.sources.get(id)) ?? null, [id]);
  const span = useMemo(
    () => (source && state !== 'unverified' ? locate(source.text, quote) : null),
    [source, quote, state],
  );
  const fault = state === 'unverified' ? 'notFound' : !source ? 'gone' : span ? 'moved' : 'lost';
  return (
    <Dialog wide title={source?.name ?? t('knowledge.source')} onClose={onClose}>
      {source === undefined && <Loading />}
      {source !== undefined && (state !== 'verified' || !source) && (
        <div className="sticky top-0">
          <Notice
            tone={state === 'unverified' ? 'bad' : 'warn'}
            text={[t(`citation.${fault}`), !span && quote && `“${quote}”`].filter(Boolean).join('\n')}
          />
        </div>
      )}
      {source && <Excerpt key={source.ref} text={source.text} span={span} />}
    </Dialog>
  );
}
