import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import type { Idea } from '@/features/work/contract';
import { verdictOf } from '@/features/work/links';
import { Badge } from '@/kit/badge';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import { VerdictBadge } from './evaluation-view';

/** What a list says of an idea besides its title. */
export function IdeaMarks({ idea: { id, tags, promoted } }: { idea: Idea }): ReactElement {
  const verdict = useLiveQuery(() => verdictOf(db, id), [id]);
  return (
    <>
      <span className="max-w-48 shrink-0 truncate text-xs text-muted max-sm:hidden">
        {tags.map((tag) => `#${tag}`).join(' ')}
      </span>
      {promoted && <Badge tone="accent">{t('ideas.promoted')}</Badge>}
      {verdict && <VerdictBadge verdict={verdict} />}
    </>
  );
}
