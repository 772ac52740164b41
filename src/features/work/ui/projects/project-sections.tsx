import { useLiveQuery } from 'dexie-react-hooks';
import { Lightbulb, MessagesSquare } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import type { Chat } from '@/core/chat/records';
import { itemsOf } from '@/core/workspace/draft/items';
import { Standing, undosOf } from '@/core/workspace/journal/standing';
import {
  isClosed,
  taskOfChat,
  tasksWhere,
  type Project,
  type ProjectSection,
} from '@/features/work/contract';
import { parseCapture } from '@/features/work/ui/ideas/capture';
import { IdeaMarks } from '@/features/work/ui/ideas/idea-marks';
import { TaskRow } from '@/features/work/ui/tasks/task-look';
import { NO_FILTERS, useTaskView } from '@/features/work/ui/tasks/task-view';
import { buttonClass } from '@/kit/button';
import { db } from '@/kit/db';
import { DiffList } from '@/kit/diff/file-diff';
import { AddLine } from '@/kit/editable';
import { invoke } from '@/kit/engine';
import { Fold } from '@/kit/fold';
import { formatTime, t } from '@/kit/i18n';
import { LinkRow, Rows, Section } from '@/kit/page';
import { PlainText } from '@/kit/plain-text';
import { listOf } from '@/kit/slots';
import { StatusDot } from '@/kit/status-dot';
import { When } from '@/kit/when';
import { isLive } from '@/store/live';

interface Props {
  project: Project;
}

function Tasks({ project: { id } }: Props): ReactElement {
  const tasks = useLiveQuery(
    async () =>
      (await tasksWhere(db, 'projectId', id)).sort((a, b) => Number(isClosed(a)) - Number(isClosed(b))),
    [id],
  );
  const toBoard = (
    <Link
      to="/tasks"
      className={buttonClass('ghost')}
      onClick={() => useTaskView.setState({ ...NO_FILTERS, layout: 'board', projectId: id })}
    >
      {t('projects.openBoard')}
    </Link>
  );
  return (
    <Section title={t('nav.tasks')} actions={toBoard}>
      <Rows items={tasks ?? []}>{(task) => <TaskRow key={task.id} task={task} />}</Rows>
      <AddLine
        keep={`${id}:new-task`}
        label={t('tasks.add')}
        onAdd={(title) => invoke('create_task', { title, project_id: id })}
      />
    </Section>
  );
}

/** Those that were started from it, and any other that works in its folder. Newest first. */
async function chatsOf({ id, folderId }: Project): Promise<Chat[]> {
  return (await db.chats.orderBy('activeAt').reverse().toArray()).filter(
    (chat) =>
      !chat.parentId &&
      (chat.projectId ? chat.projectId === id : folderId !== null && chat.workingFolderId === folderId),
  );
}

function Chats({ project }: Props): ReactElement {
  const chats = useLiveQuery(
    async () => (await chatsOf(project)).filter((chat) => chat.title && isLive(chat)),
    [project],
  );
  return (
    <Section title={t('nav.chats')}>
      <Rows items={chats ?? []} empty={chats && t('projects.noChats')}>
        {({ id, title, activeAt }) => (
          <LinkRow key={id} to={`/chat/${id}`} icon={MessagesSquare} title={title}>
            <StatusDot chatId={id} labelled />
            <When time={activeAt} />
          </LinkRow>
        )}
      </Rows>
    </Section>
  );
}

function Ideas({ project: { id } }: Props): ReactElement {
  const ideas = useLiveQuery(
    async () => (await db.ideas.where({ projectId: id }).toArray()).filter(isLive),
    [id],
  );
  return (
    <Section title={t('nav.ideas')}>
      <Rows items={ideas ?? []}>
        {(idea) => (
          <LinkRow
            key={idea.id}
            to={`/ideas/${idea.id}`}
            icon={Lightbulb}
            title={idea.title}
            detail={<PlainText markdown={idea.description} />}
          >
            <IdeaMarks idea={idea} />
          </LinkRow>
        )}
      </Rows>
      <AddLine
        keep={`${id}:new-idea`}
        label={t('ideas.capture')}
        onAdd={(line) => invoke('create_idea', { ...parseCapture(line), project_id: id })}
      />
    </Section>
  );
}

function AppliedChanges({ project }: Props): ReactElement {
  const applied = useLiveQuery(async () => {
    const titles = new Map<string, string>();
    // A chat in which another feature keeps a draft has no title.
    for (const { id, title } of await chatsOf(project))
      titles.set(id, title || (await taskOfChat(db, id))?.title || t('projects.byRun'));
    const sets = await db.changeSets
      .where('chatId')
      .anyOf([...titles.keys()])
      .toArray();
    const standing = new Standing([...(await undosOf(db, sets)), ...sets], await db.folders.toArray());
    return standing.sets
      .filter(({ reverts }) => !reverts)
      .map((set) => ({
        ...set,
        files: set.files.filter((file) => standing.fateOf(set, file) === 'standing'),
        title: titles.get(set.chatId),
      }))
      .filter(({ files }) => files.length > 0)
      .reverse();
  }, [project]);
  return (
    <Section title={t('projects.changes')}>
      <Rows items={applied ?? []} empty={applied && t('projects.noChanges')}>
        {({ id, title, files, createdAt }) => (
          <li key={id} className="px-3 py-1">
            <Fold
              summary={
                <>
                  <span className="flex-1 truncate text-ink">{title}</span>
                  <span className="shrink-0 text-xs">
                    {t('projects.files', { count: itemsOf(files).length })} · {formatTime(createdAt)}
                  </span>
                </>
              }
            >
              <DiffList changes={files} />
            </Fold>
          </li>
        )}
      </Rows>
    </Section>
  );
}

/** The project's own sections, and those that other features add. */
export function projectSections(): ProjectSection[] {
  return [
    { name: 'tasks', view: Tasks },
    { name: 'chats', view: Chats },
    { name: 'ideas', view: Ideas },
    ...listOf('work.projectSections'),
    { name: 'changes', view: AppliedChanges },
  ];
}
