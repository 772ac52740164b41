import { useMemo, useState, type ReactElement } from 'react';
import { Button } from '@/kit/button';
import { t } from '@/kit/i18n';
import { FilePlaceContext, type FilePlace } from './file-references';
import { Markdown } from './markdown';

const CHARACTERS_AT_ONCE = 20_000;

/** Markdown of any length. It renders as a chat's does: no script runs, and nothing is fetched but a chat's own files. */
export function DocumentView({
  text,
  chatId,
  directory,
}: { text: string } & Partial<FilePlace>): ReactElement {
  const [length, setLength] = useState(CHARACTERS_AT_ONCE);
  const shown = useMemo(() => {
    const lineEnd = text.indexOf('\n', length);
    return text.slice(0, Math.min(lineEnd < 0 ? Infinity : lineEnd, length + CHARACTERS_AT_ONCE));
  }, [text, length]);
  const place = useMemo(() => (chatId ? { chatId, directory } : null), [chatId, directory]);
  return (
    <div className="mx-auto max-w-3xl space-y-3">
      {text ? (
        <FilePlaceContext value={place}>
          <Markdown text={shown} />
        </FilePlaceContext>
      ) : (
        <p className="text-muted">{t('preview.empty')}</p>
      )}
      {shown.length < text.length && (
        <Button onClick={() => setLength(length + CHARACTERS_AT_ONCE * 2)}>{t('preview.more')}</Button>
      )}
    </div>
  );
}
