import { useLiveQuery } from 'dexie-react-hooks';
import { FolderKanban, Rocket, Scale } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { tasksWhere, type Evaluation, type Idea } from '@/features/work/contract';
import { evaluationsOf } from '@/features/work/links';
import { ProjectSelect } from '@/features/work/ui/projects/project-select';
import { RecordPage } from '@/features/work/ui/record-page';
import { TaskRow } from '@/features/work/ui/tasks/task-look';
import { act } from '@/kit/attempt';
import { Badge } from '@/kit/badge';
import { Button, buttonClass } from '@/kit/button';
import { db } from '@/kit/db';
import { EditableLine, EditableTitle, MarkdownSection } from '@/kit/editable';
import { invoke } from '@/kit/engine';
import { Fold } from '@/kit/fold';
import { formatTime, t } from '@/kit/i18n';
import { Page, Rows, Section } from '@/kit/page';
import { Loading } from '@/kit/states';
import { useReopened } from '@/kit/typed/use-typed';
import { useTask } from '@/kit/use-task';
import { linked } from '@/store/live';
import { parseTags } from './capture';
import { EvaluationView, VerdictBadge } from './evaluation-view';
import { PromoteDialog } from './promote-dialog';

function Earlier({ evaluation }: { evaluation: Evaluation }): ReactElement {
  const { state, createdAt } = evaluation;
  const summary = (
    <>
      {formatTime(createdAt)}
      {state.status === 'done' ? (
        <VerdictBadge verdict={state.verdict} />
      ) : (
        <Badge>{t('ideas.noScores')}</Badge>
      )}
    </>
  );
  return (
    <Fold summary={summary}>
      <EvaluationView evaluation={evaluation} />
    </Fold>
  );
}

function Details({ idea }: { idea: Idea }): ReactElement {
  const { id } = idea;
  const [promoting, setPromoting] = useReopened(`${id}:promote`);
  const [evaluating, start] = useTask();
  const links = useLiveQuery(
    async () => ({
      evaluations: await evaluationsOf(db, id),
      tasks: await tasksWhere(db, 'ideaId', id),
      project: idea.promoted ? await linked(db.projects, idea.projectId) : null,
    }),
    [idea],
  );
  if (!links) return <Loading />;
  const { evaluations, tasks, project } = links;
  const [latest, ...earlier] = evaluations;

  async function evaluate(): Promise<void> {
    await invoke('evaluate_idea', { id }).catch(async (error: unknown) => {
      // Once it has begun, the evaluation itself shows why it failed.
      if ((await evaluationsOf(db, id))[0]?.id === latest?.id) throw error;
    });
  }

  return (
    <Page>
      <div className="space-y-2">
        <EditableTitle
          keep={`${id}:title`}
          label={t('work.title')}
          value={idea.title}
          onSave={(title) => invoke('update_idea', { id, title })}
        />
        <div className="flex flex-wrap items-center gap-2 *:h-8">
          <EditableLine
            keep={`${id}:tags`}
            label={t('ideas.tags')}
            placeholder={t('ideas.tags')}
            className="flex-1 basis-40 border"
            value={idea.tags.map((tag) => `#${tag}`).join(' ')}
            onSave={(text) => invoke('update_idea', { id, tags: parseTags(text) })}
          />
          {!project && (
            <ProjectSelect
              value={idea.projectId ?? ''}
              onChange={(projectId) => act('update_idea', { id, project_id: projectId })}
            />
          )}
          <Button
            icon={Scale}
            disabled={evaluating || latest?.state.status === 'running'}
            onClick={() => start(evaluate)}
          >
            {t('ideas.evaluate')}
          </Button>
          {project ? (
            <Link to={`/projects/${project.id}`} className={buttonClass()}>
              <FolderKanban />
              {t('ideas.openProject')}
            </Link>
          ) : (
            <Button variant="primary" icon={Rocket} onClick={() => setPromoting(true)}>
              {t('ideas.promote')}
            </Button>
          )}
        </div>
      </div>
      <MarkdownSection
        keep={`${id}:text`}
        title={t('work.description')}
        empty={t('work.noDescription')}
        value={idea.description}
        onSave={(description) => invoke('update_idea', { id, description })}
      />
      <Section title={t('ideas.evaluation')}>
        {latest ? (
          <EvaluationView key={latest.id} evaluation={latest} again={() => start(evaluate)} open />
        ) : (
          <p className="text-muted">{t('ideas.notEvaluated')}</p>
        )}
      </Section>
      {earlier.length > 0 && (
        <Section title={t('ideas.earlier')}>
          {earlier.map((evaluation) => (
            <Earlier key={evaluation.id} evaluation={evaluation} />
          ))}
        </Section>
      )}
      {tasks.length > 0 && (
        <Section title={t('nav.tasks')}>
          <Rows items={tasks}>{(task) => <TaskRow key={task.id} task={task} />}</Rows>
        </Section>
      )}
      {promoting && (
        <PromoteDialog idea={idea} evaluations={evaluations} onClose={() => setPromoting(false)} />
      )}
    </Page>
  );
}

export function IdeaPage({ id }: { id: string }): ReactElement {
  const idea = useLiveQuery(async () => (await db.ideas.get(id)) ?? null, [id]);
  return (
    <RecordPage kind="idea" record={idea} title={idea?.title}>
      {(shown) => <Details idea={shown} />}
    </RecordPage>
  );
}
