import { useLiveQuery } from 'dexie-react-hooks';
import { CornerUpLeft } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { countLineComments } from '@/features/changes/contract';
import type { Task } from '@/features/work/contract';
import { reopenProjectFolder } from '@/features/work/ui/projects/reopen-folder';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Textarea } from '@/kit/field';
import { t } from '@/kit/i18n';
import { useTyped } from '@/kit/typed/use-typed';
import { useTask } from '@/kit/use-task';

/** Sends a task in review back, with what is typed here and the comments on the lines of its diff. */
export function SendBack({
  task: { id, chatId, projectId },
  children,
}: {
  task: Task;
  children?: ReactNode;
}): ReactElement {
  const typed = useTyped(`${id}:review`, { text: '' });
  const [busy, start] = useTask();
  const onLines = useLiveQuery(() => countLineComments(db, chatId ?? ''), [chatId], 0);
  const isReady = !busy && (typed.values.text.trim() !== '' || onLines > 0);
  const send = (): void =>
    start(async () => {
      if (chatId) await reopenProjectFolder(projectId);
      await typed.save(() => invoke('reject_task', { id, comment: typed.values.text }));
    });
  return (
    <div className="space-y-2">
      <Textarea
        rows={2}
        aria-label={t('tasks.comments')}
        placeholder={t('tasks.commentsHint')}
        {...typed.bind('text')}
        onKeyDown={({ key, ctrlKey, metaKey }) =>
          key === 'Enter' && (ctrlKey || metaKey) && isReady && send()
        }
      />
      <div className="flex flex-wrap items-center gap-2">
        <Button icon={CornerUpLeft} disabled={!isReady} onClick={send}>
          {t('tasks.sendBack')}
        </Button>
        {children}
        {onLines > 0 && <p className="text-muted">{t('tasks.withLineComments', { count: onLines })}</p>}
      </div>
    </div>
  );
}
