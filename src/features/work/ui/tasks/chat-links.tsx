import { useLiveQuery } from 'dexie-react-hooks';
import { CornerLeftUp, FolderKanban, SquareKanban, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { buttonClass } from '@/kit/button';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import { isLive, linked } from '@/store/live';

function Chip({ to, icon: Icon, label }: { to: string; icon: LucideIcon; label: string }): ReactElement {
  return (
    <Link to={to} title={label} className={buttonClass('ghost')}>
      <Icon />
      <span className="max-w-36 truncate max-sm:sr-only">{label}</span>
    </Link>
  );
}

/** What a chat belongs to, for its header. */
export function ChatLinks({ chatId }: { chatId: string }): ReactElement | null {
  const links = useLiveQuery(async () => {
    const chat = await db.chats.get(chatId);
    return {
      parentId: chat?.parentId,
      project: await linked(db.projects, chat?.projectId),
      task: (await db.tasks.where({ chatId }).toArray()).find(isLive),
    };
  }, [chatId]);
  if (!links) return null;
  const { parentId, project, task } = links;
  return (
    <>
      {parentId && <Chip to={`/chat/${parentId}`} icon={CornerLeftUp} label={t('delegate.parent')} />}
      {project && <Chip to={`/projects/${project.id}`} icon={FolderKanban} label={project.name} />}
      {task && (
        <Chip
          to={`/tasks/${task.id}`}
          icon={SquareKanban}
          label={t('tasks.chip', { status: t(`status.${task.status}`) })}
        />
      )}
    </>
  );
}
