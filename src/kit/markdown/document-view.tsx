import { useMemo, useState, type ReactElement } from 'react';
import { Button } from '@/kit/button';
import { t } from '@/kit/i18n';
import { Markdown } from './markdown';

const CHARACTERS_AT_ONCE = 20_000;

/** Markdown of any length. It renders as a chat's does: no script runs, and nothing is fetched. */
export function DocumentView({ text }: { text: string }): ReactElement {
  const [length, setLength] = useState(CHARACTERS_AT_ONCE);
  const shown = useMemo(() => {
    const lineEnd = text.indexOf('\n', length);
    return text.slice(0, Math.min(lineEnd < 0 ? Infinity : lineEnd, length + CHARACTERS_AT_ONCE));
  }, [text, length]);
  return (
    <div className="mx-auto max-w-3xl space-y-3">
      {text ? <Markdown text={shown} /> : <p className="text-muted">{t('preview.empty')}</p>}
      {shown.length < text.length && (
        <Button onClick={() => setLength(length + CHARACTERS_AT_ONCE * 2)}>{t('preview.more')}</Button>
      )}
    </div>
  );
}
