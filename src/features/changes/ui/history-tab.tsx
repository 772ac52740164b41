import { useLiveQuery } from 'dexie-react-hooks';
import { History } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Entry } from '@/core/chat/records';
import { isCommentMessage } from '@/features/changes/comment-text';
import { setsByTurn } from '@/features/changes/contract';
import { Badge } from '@/kit/badge';
import { db } from '@/kit/db';
import { formatTime, t } from '@/kit/i18n';
import { EmptyState, Loading } from '@/kit/states';
import { TurnChanges } from './turn-changes';

/** What the user asked for in a turn. Line comments only revise an earlier request. */
async function requestOf(turnId: string): Promise<{ text: string; isRevised: boolean } | undefined> {
  let entry = await db.entries.get(turnId);
  const first = entry;
  while (entry?.kind === 'user' && isCommentMessage(entry.text) && entry.parentId) {
    const before: Entry | undefined = await db.entries.get(entry.parentId);
    const earlier: Entry | undefined = before && (await db.entries.get(before.turnId));
    if (earlier?.kind !== 'user' || earlier.id === entry.id) break;
    entry = earlier;
  }
  return entry?.kind === 'user' ? { text: entry.text, isRevised: entry !== first } : undefined;
}

export function HistoryTab({ chatId }: { chatId: string }): ReactElement {
  const turns = useLiveQuery(async () => {
    const all = (await db.changeSets.where({ chatId }).toArray()).sort((a, b) => a.askedAt - b.askedAt);
    const byTurn = [...setsByTurn(all)].reverse();
    const prompts = await Promise.all(byTurn.map(([turnId]) => requestOf(turnId)));
    return byTurn.map(([turnId, sets], index) => ({ turnId, sets, prompt: prompts[index] }));
  }, [chatId]);
  if (!turns) return <Loading />;
  if (turns.length === 0)
    return <EmptyState icon={History} title={t('changes.noHistory')} text={t('changes.noHistoryHint')} />;
  return (
    <ol className="space-y-4 overflow-y-auto p-3">
      {turns.map(({ turnId, sets, prompt }) => (
        <li key={turnId} className="space-y-1.5">
          <p className="flex gap-2">
            <span className="flex-1 truncate font-medium">
              {prompt?.text ?? (sets[0]?.origin === 'user' && t('review.ownEdit'))}
            </span>
            {prompt?.isRevised && <Badge>{t('review.revised')}</Badge>}
            <span className="text-muted">{formatTime(sets.at(-1)?.createdAt ?? 0)}</span>
          </p>
          <TurnChanges chatId={chatId} turnId={turnId} sets={sets} />
        </li>
      ))}
    </ol>
  );
}
