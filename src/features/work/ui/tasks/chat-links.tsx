import { useLiveQuery } from 'dexie-react-hooks';
import { FolderKanban, SquareKanban } from 'lucide-react';
import type { ReactElement } from 'react';
import { db } from '@/kit/db';
import { HeaderLink } from '@/kit/header-link';
import { t } from '@/kit/i18n';
import { isLive, linked } from '@/store/live';

/** What a chat belongs to, for its header. */
export function ChatLinks({ chatId }: { chatId: string }): ReactElement | null {
  const links = useLiveQuery(async () => {
    const chat = await db.chats.get(chatId);
    return {
      project: await linked(db.projects, chat?.projectId),
      task: (await db.tasks.where({ chatId }).toArray()).find(isLive),
    };
  }, [chatId]);
  if (!links) return null;
  const { project, task } = links;
  return (
    <>
      {project && <HeaderLink to={`/projects/${project.id}`} icon={FolderKanban} label={project.name} />}
      {task && (
        <HeaderLink
          to={`/tasks/${task.id}`}
          icon={SquareKanban}
          label={t('tasks.chip', { status: t(`status.${task.status}`) })}
        />
      )}
    </>
  );
}
