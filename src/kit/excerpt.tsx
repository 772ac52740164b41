import { useState, type ReactElement } from 'react';
import { Button } from './button';
import { t } from './i18n';

const AROUND = 20_000;

function reveal(mark: HTMLElement | null): void {
  // The dialog has no size until the next frame.
  requestAnimationFrame(() => mark?.scrollIntoView({ block: 'center' }));
}

interface ExcerptProps {
  text: string;
  span: { start: number; end: number } | null;
}

/** A long text in a dialog, opened at the marked `span`. */
export function Excerpt({ text, span }: ExcerptProps): ReactElement {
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
