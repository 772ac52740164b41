import { BookOpen } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { Recall, Recalled } from '@/features/knowledge/contract';
import { Fold } from '@/kit/fold';
import { t } from '@/kit/i18n';
import { LIST } from '@/kit/page';
import { EntryDialog } from './entry-dialog';
import { Mending } from './mending';
import { SourceDialog } from './source-dialog';

interface FoundListProps extends Recall {
  /** The base that was searched, if it was only one. */
  baseId?: string;
  onMended?: () => void;
}

export function FoundList({ found, failure, baseId, onMended }: FoundListProps): ReactElement {
  const [open, setOpen] = useState<Recalled>();
  const close = (): void => setOpen(undefined);
  return (
    <>
      {failure && (
        <>
          <p className="text-muted">{t('knowledge.wordsOnly')}</p>
          <Mending
            failure={failure}
            embeddingAt={baseId ? `/knowledge/${baseId}?tab=retrieval` : '/knowledge'}
            onMended={onMended}
          />
        </>
      )}
      <ul className={LIST}>
        {found.map((one, index) => (
          <li key={index}>
            <button
              type="button"
              className="block w-full px-3 py-2 text-left hover:bg-sunken"
              onClick={() => setOpen(one)}
            >
              <span className="block truncate font-medium">{one.title}</span>
              <span className="line-clamp-2 text-muted wrap-anywhere">{one.text}</span>
            </button>
          </li>
        ))}
      </ul>
      {open?.entryId && <EntryDialog id={open.entryId} onClose={close} />}
      {open?.sourceId && <SourceDialog id={open.sourceId} quote={open.text} onClose={close} />}
    </>
  );
}

/** In a chat: what was added to the message above. */
export function RecallRow({ recall }: { recall: Recall }): ReactElement {
  const names = [...new Set(recall.found.map(({ title }) => title))].join(', ');
  const summary = (
    <>
      <BookOpen className={recall.failure && 'text-warn'} />
      <span className="truncate">
        {names ? t('knowledge.recalled', { names }) : t('knowledge.searchFailed')}
      </span>
    </>
  );
  return (
    <Fold summary={summary} defaultOpen={recall.failure?.code === 'price_unknown'}>
      <FoundList {...recall} />
    </Fold>
  );
}
