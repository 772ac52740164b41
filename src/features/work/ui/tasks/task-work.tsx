import { useLiveQuery } from 'dexie-react-hooks';
import { Bot, Check, CornerUpLeft, MessagesSquare } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useNavigate } from 'react-router';
import { readPath } from '@/core/chat/transcript';
import { MOVES, type Task } from '@/features/work/contract';
import { reopenProjectFolder } from '@/features/work/ui/projects/reopen-folder';
import { act } from '@/kit/attempt';
import { Button, buttonClass } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Textarea } from '@/kit/field';
import { t } from '@/kit/i18n';
import { Markdown } from '@/kit/markdown/markdown';
import { Section } from '@/kit/page';
import { Slot } from '@/kit/slots';
import { StatusDot, useChatStatus } from '@/kit/status-dot';
import { useTask } from '@/kit/use-task';
import { useUnsent } from '@/kit/typed/use-unsent';
import { linked } from '@/store/live';

export function AgentControls({ task }: { task: Task }): ReactElement {
  const { id, status, chatId } = task;
  const navigate = useNavigate();
  const [busy, start] = useTask();
  const idle = useChatStatus(chatId) === 'idle';
  const canStart =
    idle && status !== 'in_review' && (status === 'in_progress' || MOVES[status].includes('in_progress'));
  async function startAgent(): Promise<void> {
    await reopenProjectFolder(task.projectId);
    await navigate(`/chat/${(await invoke('start_task', { id, from: status })).chatId}`);
  }
  return (
    <>
      {chatId && (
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

/** What the user needs to decide on a task in review: the agent's report, its diff, and both ways on. */
export function Review({ task }: { task: Task }): ReactElement | null {
  const { id, chatId } = task;
  const { text: comment, setText: setComment } = useUnsent(`${id}:review`);
  const [busy, start] = useTask();
  const work = useLiveQuery(async () => {
    const [last] = await readPath(db, (await linked(db.chats, chatId))?.leafId ?? null, 1);
    const drafted = await db.drafts.where({ chatId: chatId ?? '' }).count();
    return { report: last?.entry.kind === 'assistant' ? last.entry.text : '', drafted };
  }, [chatId]);
  if (!work) return null;
  return (
    <Section title={t('tasks.review')}>
      {work.report && (
        <div className="max-h-64 overflow-y-auto rounded-lg bg-sunken px-3 py-2">
          <Markdown text={work.report} />
        </div>
      )}
      <Slot of="work.review" task={task} />
      {chatId && work.drafted > 0 && <Slot of="changes.draft" chatId={chatId} />}
      {chatId && work.drafted === 0 && <p className="text-muted">{t('tasks.nothingToApply')}</p>}
      <Textarea
        rows={2}
        aria-label={t('tasks.comments')}
        placeholder={t('tasks.commentsHint')}
        maxLength={10_000}
        value={comment}
        onChange={(event) => setComment(event.target.value)}
      />
      <div className="flex gap-2">
        <Button
          icon={CornerUpLeft}
          disabled={busy || !comment.trim()}
          onClick={() => start(() => invoke('reject_task', { id, comment }).then(() => setComment('')))}
        >
          {t('tasks.sendBack')}
        </Button>
        {work.drafted === 0 && (
          <Button
            variant="primary"
            icon={Check}
            onClick={() => act('advance_task', { id, status: 'done', from: 'in_review' })}
          >
            {t('tasks.markDone')}
          </Button>
        )}
      </div>
    </Section>
  );
}
