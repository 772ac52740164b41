import { useLiveQuery } from 'dexie-react-hooks';
import { History } from 'lucide-react';
import type { ReactElement } from 'react';
import { setsByTurn } from '@/features/changes/contract';
import { db } from '@/kit/db';
import { formatTime, t } from '@/kit/i18n';
import { EmptyState, Loading } from '@/kit/states';
import { TurnChanges } from './turn-changes';

export function HistoryTab({ chatId }: { chatId: string }): ReactElement {
  const turns = useLiveQuery(async () => {
    const all = (await db.changeSets.where({ chatId }).toArray()).sort((a, b) => a.askedAt - b.askedAt);
    const byTurn = [...setsByTurn(all)].reverse();
    const prompts = await db.entries.bulkGet(byTurn.map(([turnId]) => turnId));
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
              {prompt?.kind === 'user' ? prompt.text : sets[0]?.origin === 'user' && t('review.ownEdit')}
            </span>
            <span className="text-muted">{formatTime(sets.at(-1)?.createdAt ?? 0)}</span>
          </p>
          <TurnChanges chatId={chatId} turnId={turnId} sets={sets} />
        </li>
      ))}
    </ol>
  );
}
