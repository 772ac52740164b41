import { useLiveQuery } from 'dexie-react-hooks';
import { CalendarClock, Workflow as WorkflowIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useParams } from 'react-router';
import { Badge } from '@/kit/badge';
import { buttonClass } from '@/kit/button';
import { db } from '@/kit/db';
import { DockedLink, DockedLinks, NewLink } from '@/kit/docked';
import { t } from '@/kit/i18n';
import { DockedList, ScreenHeader } from '@/kit/layout';
import { MAIN } from '@/kit/page';
import { EmptyState, Loading, Pane } from '@/kit/states';
import { Editor } from './editor';
import { shownStatus, STATUS_TONES } from './node-look';
import { Overview } from './overview';
import { RunView } from './run-view';

function WorkflowList(): ReactElement {
  const rows = useLiveQuery(async () => {
    const open = await db.workflowRuns.bulkGet(await db.drivenRuns.toCollection().primaryKeys());
    const scheduled = await db.workflowSetups.orderBy('dueAt').primaryKeys();
    return (await db.workflows.toArray()).map(({ id, name }) => ({
      id,
      name,
      scheduled: scheduled.includes(id),
      status: open.flatMap((run) => (run?.workflowId === id ? [shownStatus(run)] : []))[0],
    }));
  });
  return (
    <DockedLinks top={<NewLink to="/workflows" label={t('workflow.new')} />}>
      {rows?.length === 0 && <p className="p-4 text-center text-muted">{t('workflow.none')}</p>}
      {rows?.map(({ id, name, scheduled, status }) => (
        <DockedLink key={id} to={`/workflows/${id}`} title={name}>
          {scheduled && <CalendarClock aria-label={t('workflow.schedule')} className="text-muted" />}
          {status && <Badge tone={STATUS_TONES[status]}>{t(`workflow.status.${status}`)}</Badge>}
        </DockedLink>
      ))}
    </DockedLinks>
  );
}

function Opened({ id, runId }: { id: string; runId?: string }): ReactElement {
  const record = useLiveQuery(
    async () => (await (runId ? db.workflowRuns.get(runId) : db.workflows.get(id))) ?? null,
    [id, runId],
  );
  if (record === undefined) return <Loading />;
  if (record) return 'workflowId' in record ? <RunView runId={record.id} /> : <Editor workflow={record} />;
  return (
    <>
      <ScreenHeader hasList title={t('nav.workflows')} />
      <EmptyState icon={WorkflowIcon} title={t('workflow.missing')} text={t('workflow.missingHint')}>
        <Link to="/workflows" className={buttonClass()}>
          {t('workflow.yours')}
        </Link>
      </EmptyState>
    </>
  );
}

export function WorkflowsScreen(): ReactElement {
  const { id, runId } = useParams();
  return (
    <>
      <DockedList label={t('nav.workflows')}>
        <WorkflowList />
      </DockedList>
      <main className={MAIN}>
        <Pane key={`${id}:${runId}`}>{id ? <Opened id={id} runId={runId} /> : <Overview />}</Pane>
      </main>
    </>
  );
}
