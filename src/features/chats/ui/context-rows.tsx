import { Eraser, FoldVertical, ScanText } from 'lucide-react';
import type { ReactElement } from 'react';
import type { EntryOf, ImageReading } from '@/core/chat/records';
import { Fold } from '@/kit/fold';
import { describeFailure, t } from '@/kit/i18n';
import { formatTokens } from '@/kit/models/figures';
import { PlainOutput } from '@/kit/plain-output';

/** Where the model's view of the chat starts anew. */
export function SegmentStart({
  entry: { carried, contextTokens = 0 },
}: {
  entry: EntryOf<'segment'>;
}): ReactElement {
  if (!carried) {
    return (
      <p className="flex h-9 items-center gap-2 border-t border-dashed text-muted">
        <Eraser />
        {t('segment.cleared')}
      </p>
    );
  }
  const { summary, failure, words, recent, tokensBefore } = carried;
  const sizes = { before: formatTokens(tokensBefore), after: formatTokens(contextTokens) };
  const line = (
    <>
      <FoldVertical className={failure && 'text-warn'} />
      <span className="truncate">{t(failure ? 'segment.trimmed' : 'segment.compacted', sizes)}</span>
    </>
  );
  return (
    <div className="border-t border-dashed pt-1">
      <Fold summary={line}>
        {failure && <p className="text-warn">{describeFailure(failure)}</p>}
        <p className="text-muted">{t('segment.kept', { words: words.length, recent: recent.length })}</p>
        {summary && <PlainOutput text={summary} />}
      </Fold>
    </div>
  );
}

export function ReadingRow({ reading: { name, text, failure } }: { reading: ImageReading }): ReactElement {
  if (failure)
    return (
      <p className="text-warn wrap-anywhere">
        {t('images.unread', { name, cause: describeFailure(failure) })}
      </p>
    );
  const line = (
    <>
      <ScanText />
      <span className="truncate">{t('images.read', { name })}</span>
    </>
  );
  return (
    <Fold summary={line}>
      <PlainOutput text={text} />
    </Fold>
  );
}

export function AnswerWarning({
  entry: { insteadOf, inputCut, model },
}: {
  entry: EntryOf<'assistant'>;
}): ReactElement {
  return (
    <div className="text-xs text-warn wrap-anywhere">
      {insteadOf && <p>{t('chat.fallback', { failed: insteadOf.model, model: model.model })}</p>}
      {inputCut && <p>{t('chat.inputCut')}</p>}
    </div>
  );
}
