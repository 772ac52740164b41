import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import type { Evidence, KnowledgeEntry } from '@/features/knowledge/contract';
import { findQuote } from '@/features/knowledge/quotes';
import { act } from '@/kit/attempt';
import { Badge } from '@/kit/badge';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { CheckButton } from './citation';

function Quote({ sourceId, sourceRef, quote }: Evidence): ReactElement {
  const state = useLiveQuery(async () => {
    const source = await db.sources.get(sourceId);
    // An entry from a backup was never checked here.
    return source?.ref !== sourceRef ? 'changed' : findQuote(source.text, quote) ? 'verified' : 'unverified';
  }, [sourceId, sourceRef, quote]);
  return (
    <blockquote className="border-l-2 pl-3 text-muted wrap-anywhere">
      {quote} {state && <CheckButton state={state} sourceId={sourceId} quote={quote} />}
    </blockquote>
  );
}

export function StaleNotice({ entry: { id, status } }: { entry: KnowledgeEntry }): ReactElement {
  return (
    <Notice tone="warn" text={t('knowledge.stale')}>
      {status === 'approved' && (
        <Button onClick={() => act('review_knowledge', { ids: [id], status: 'rejected' })}>
          {t('knowledge.reject')}
        </Button>
      )}
      <Button onClick={() => act('keep_knowledge', { id })}>{t('knowledge.keep')}</Button>
    </Notice>
  );
}

export function EntryContent({ entry }: { entry: KnowledgeEntry }): ReactElement {
  return (
    <>
      <p className="whitespace-pre-wrap wrap-anywhere">{entry.body}</p>
      {entry.evidence.map((evidence, index) => (
        <Quote key={index} {...evidence} />
      ))}
      <div className="flex flex-wrap gap-1">
        <Badge tone="accent">{t(`category.${entry.category}`)}</Badge>
        {entry.tags.map((tag) => (
          <Badge key={tag}>{tag}</Badge>
        ))}
      </div>
    </>
  );
}
