import { useLiveQuery } from 'dexie-react-hooks';
import { GitFork, RefreshCw } from 'lucide-react';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router';
import type { EntryOf } from '@/core/chat/records';
import { readFacts } from '@/core/models/facts';
import { totalsOf } from '@/core/models/spending';
import { Button, IconButton } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { contextLine, usageLine } from '@/kit/models/figures';
import { useTask } from '@/kit/use-task';
import { forkChat } from './branches';

/** What a turn cost, and the ways on from its last answer. */
export function TurnEnd({ answer }: { answer: EntryOf<'assistant'> }): ReactElement {
  const navigate = useNavigate();
  const [, start] = useTask();
  const { id, chatId, turnId, model, contextTokens } = answer;
  const line = useLiveQuery(async () => {
    const rows = await db.usage.where({ turnId }).toArray();
    const { contextWindow } = await readFacts(db, model);
    const parts = [
      model.model,
      rows.length > 0 && usageLine(totalsOf(rows)),
      contextTokens && contextLine(contextTokens, contextWindow),
    ];
    return parts.filter(Boolean).join(' · ');
  }, [id]);
  const askAgain = (): void => start(() => invoke('regenerate_answer', { chat_id: chatId, entry_id: id }));
  return (
    <div className="-ml-1.5 flex items-center text-xs text-muted [&_svg]:size-3.5">
      {answer.ending === 'stopped' && !answer.text ? (
        <Button variant="ghost" icon={RefreshCw} onClick={askAgain}>
          {t('run.retry')}
        </Button>
      ) : (
        <IconButton icon={RefreshCw} label={t('branch.regenerate')} onClick={askAgain} />
      )}
      <IconButton
        icon={GitFork}
        label={t('branch.forkHere')}
        onClick={() => start(async () => navigate(`/chat/${await forkChat(chatId, id)}`))}
      />
      <span title={line} className="ml-1.5 truncate">
        {line}
      </span>
    </div>
  );
}
