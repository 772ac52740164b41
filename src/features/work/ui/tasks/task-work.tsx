import { useLiveQuery } from 'dexie-react-hooks';
import { Bot, Check, MessagesSquare } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useNavigate } from 'react-router';
import { readPath } from '@/core/chat/transcript';
import { hasDraft, MOVES, type Task } from '@/features/work/contract';
import { reopenProjectFolder } from '@/features/work/ui/projects/reopen-folder';
import { act } from '@/kit/attempt';
import { Button, buttonClass } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { Markdown } from '@/kit/markdown/markdown';
import { Section } from '@/kit/page';
import { listOf, Slot } from '@/kit/slots';
import { StatusDot, useChatStatus } from '@/kit/status-dot';
import { useTask } from '@/kit/use-task';
import { SendBack } from './send-back';

/** Whether another feature is at work on the task. Undefined while that is not known. */
function useIsTaken(taskId: string): boolean | undefined {
  return useLiveQuery(
    async () =>
      (await Promise.all(listOf('work.workers').map(({ isAtWork }) => isAtWork(taskId)))).includes(true),
    [taskId],
  );
}

export function AgentControls({ task }: { task: Task }): ReactElement {
  const { id, status, chatId } = task;
  const navigate = useNavigate();
  const [busy, start] = useTask();
  const isTaken = useIsTaken(id);
  const idle = useChatStatus(chatId) === 'idle' && isTaken === false;
  // A chat in which only another feature has drafted has nothing to read.
  const hasChat = useLiveQuery(async () => Boolean((await db.chats.get(chatId ?? ''))?.title), [chatId]);
  const canStart =
    idle && status !== 'in_review' && (status === 'in_progress' || MOVES[status].includes('in_progress'));
  async function startAgent(): Promise<void> {
    await reopenProjectFolder(task.projectId);
    await navigate(`/chat/${(await invoke('start_task', { id, from: status })).chatId}`);
  }
  return (
    <>
      {chatId && hasChat && (
        <Link to={`/chat/${chatId}`} className={buttonClass()}>
          <MessagesSquare />
          {t('tasks.openChat')}
          <StatusDot chatId={chatId} labelled />
        </Link>
      )}
      {canStart && (
        <Button variant="primary" icon={Bot} disabled={busy} onClick={() => start(startAgent)}>
          {t('tasks.start')}
        </Button>
      )}
    </>
  );
}

/**
 * What the user needs to decide on a task in review: the agent's report, its diff, and both ways on. In any other
 * status it shows the changes that wait, so that none is ever out of sight.
 */
export function Review({ task }: { task: Task }): ReactElement | null {
  const { id, chatId, status } = task;
  const isTaken = useIsTaken(id);
  const isRunning = useChatStatus(chatId) === 'running';
  const work = useLiveQuery(async () => {
    const [last] = await readPath(db, (await db.chats.get(chatId ?? ''))?.leafId ?? null, 1);
    // If another feature has worked below the chat since, the chat's last answer is about other changes than these.
    const below = await db.chats.where({ parentId: chatId ?? '' }).toArray();
    const answer = last?.entry.kind === 'assistant' ? last.entry : undefined;
    const isFresh = answer && below.every(({ createdAt }) => createdAt < answer.createdAt);
    return { report: isFresh ? answer.text : '', isDrafted: await hasDraft(db, chatId) };
  }, [chatId]);
  if (!work || isTaken !== false) return null;
  if (status === 'done' && chatId) return <Slot of="git.pushed" chatId={chatId} />;
  if (status !== 'in_review') {
    return chatId && work.isDrafted && !isRunning ? (
      <Section title={t('tasks.draft')}>
        <Slot of="changes.draft" chatId={chatId} />
      </Section>
    ) : null;
  }
  return (
    <Section title={t('tasks.review')}>
      {work.report && (
        <div tabIndex={0} className="max-h-64 overflow-y-auto rounded-lg bg-sunken px-3 py-2">
          <Markdown text={work.report} />
        </div>
      )}
      <Slot of="work.review" task={task} />
      {chatId && work.isDrafted && <Slot of="changes.draft" chatId={chatId} ownSending />}
      {chatId && !work.isDrafted && <p className="text-muted">{t('tasks.nothingToApply')}</p>}
      <SendBack task={task}>
        {!work.isDrafted && (
          <Button
            variant="primary"
            icon={Check}
            onClick={() => act('advance_task', { id, status: 'done', from: 'in_review' })}
          >
            {t('tasks.markDone')}
          </Button>
        )}
      </SendBack>
    </Section>
  );
}
