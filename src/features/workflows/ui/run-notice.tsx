import { useLiveQuery } from 'dexie-react-hooks';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { rootChatId } from '@/core/chat/family';
import { taskOfChat } from '@/features/work/contract';
import { openRunOfTask } from '@/features/workflows/task-runs';
import { buttonClass } from '@/kit/button';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';

/** In the chats of a task that a run is working on: where a message goes, and the way to that run. */
export function RunNotice({ chatId }: { chatId: string }): ReactElement | null {
  const run = useLiveQuery(async () => {
    const task = await taskOfChat(db, await rootChatId(db, chatId));
    return task && openRunOfTask(db, task.id);
  }, [chatId]);
  if (!run) return null;
  return (
    <Notice tone="plain" text={t('workflow.hasTask', { workflow: run.definition.name })}>
      <Link to={`/workflows/${run.workflowId}/${run.id}`} className={buttonClass()}>
        {t('workflow.openRun')}
      </Link>
    </Notice>
  );
}
