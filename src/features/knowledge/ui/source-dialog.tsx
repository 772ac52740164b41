import { useLiveQuery } from 'dexie-react-hooks';
import { useMemo, useState, type ReactElement } from 'react';
import type { CitationCheck } from '@/features/knowledge/citations';
import type { Span } from '@/features/knowledge/contract';
import { findQuote } from '@/features/knowledge/quotes';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { Dialog } from '@/kit/dialog';
import { t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { Loading } from '@/kit/states';

const AROUND = 20_000;

function reveal(mark: HTMLElement | null): void {
  // The dialog has no size until the next frame.
  requestAnimationFrame(() => mark?.scrollIntoView({ block: 'center' }));
}

function Excerpt({ text, span }: { text: string; span: Span | null }): ReactElement {
  const { start, end } = span ?? { start: 0, end: 0 };
  const [[from, to], setRange] = useState([Math.max(0, start - AROUND), end + AROUND]);
  return (
    <>
      {from > 0 && (
        <Button onClick={() => setRange([Math.max(0, from - AROUND), to])}>{t('preview.more')}</Button>
      )}
      <p tabIndex={0} className="outline-offset-4 leading-6 whitespace-pre-wrap wrap-anywhere">
        {text.slice(from, start)}
        {span && (
          <mark ref={reveal} className="rounded-xs bg-warn-soft text-ink outline outline-warn">
            {text.slice(start, end)}
          </mark>
        )}
        {text.slice(end, to)}
      </p>
      {to < text.length && (
        <Button onClick={() => setRange([from, to + AROUND * 5])}>{t('preview.more')}</Button>
      )}
    </>
  );
}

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
