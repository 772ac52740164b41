import { useLiveQuery } from 'dexie-react-hooks';
import { CircleStop, Pencil, SquareKanban } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router';
import type { Failure } from '@/base/errors';
import { setsByTurn } from '@/features/changes/contract';
import { isUnderWay, type NodeState } from '@/features/workflows/contract';
import { act } from '@/kit/attempt';
import { Badge } from '@/kit/badge';
import { Button, buttonClass } from '@/kit/button';
import { CallEffects } from '@/kit/calls/call-effects';
import { namedRecords } from '@/kit/calls/named-records';
import { db } from '@/kit/db';
import { Fold } from '@/kit/fold';
import { describeFailure, formatTime, t } from '@/kit/i18n';
import { ScreenHeader } from '@/kit/layout';
import { Notice } from '@/kit/notice';
import { LinkRow, LIST, Section } from '@/kit/page';
import { PlainOutput } from '@/kit/plain-output';
import { Slot } from '@/kit/slots';
import { Loading } from '@/kit/states';
import { Canvas } from './canvas';
import { STATUS_TONES } from './node-look';
import { Questions } from './question';
import { RunMending } from './run-mending';
import { DeliveredTo } from './run-report';
import { Split } from './split';
import { isDelivering, useShownRun, type ShownRun } from './use-run';

/** A record's id is shown as its name. */
function Values({ title, value }: { title: string; value: unknown }): ReactElement | null {
  const isRecord = typeof value === 'object' && value !== null && !Array.isArray(value);
  const records = useLiveQuery(() => (isRecord ? namedRecords(db, value) : []), [JSON.stringify(value)], []);
  const parts = isRecord ? Object.entries(value) : [['', value] as const];
  if (value === undefined || value === '' || parts.length === 0) return null;
  const asText = (name: string, part: unknown): string =>
    records.find(({ argument, id }) => argument === name && id === part)?.name ??
    (typeof part === 'string' ? part : JSON.stringify(part, null, 2));
  return (
    <div className="space-y-1">
      <h3 className="text-xs font-medium text-muted">{title}</h3>
      <PlainOutput
        text={parts.map(([name, part]) => `${name && `${name}: `}${asText(name, part)}`).join('\n')}
      />
    </div>
  );
}

function NodeDetail({ id, state, told }: { id: string; state: NodeState; told?: Failure }): ReactElement {
  const { status, failure, input, output, chatId, started, effects } = state;
  return (
    <Section title={id} actions={<Badge tone={STATUS_TONES[status]}>{t(`workflow.status.${status}`)}</Badge>}>
      {failure && failure.message !== told?.message && <Notice tone="bad" text={describeFailure(failure)} />}
      {started && !isUnderWay(state) && <Notice tone="warn" text={t('errors.outcome_unknown')} />}
      {!isUnderWay(state) && <CallEffects effects={effects} />}
      <Values title={t('workflow.input')} value={input} />
      <Values title={t('workflow.output')} value={output} />
      {chatId && (
        <Link to={`/chat/${chatId}`} className={buttonClass()}>
          {t('workflow.openChat')}
        </Link>
      )}
    </Section>
  );
}

/** What has been written to the disk from the run's draft, and what is still in it. */
function RunFiles({ shown }: { shown: ShownRun }): ReactElement {
  const { run, chatId, status, isOpen, task } = shown;
  const drafted = useLiveQuery(() => db.drafts.where({ chatId }).count(), [chatId]);
  const turns = useLiveQuery(async () => {
    const sets = await db.changeSets.where({ chatId }).sortBy('createdAt');
    return [...setsByTurn(sets)].filter(([, ofTurn]) =>
      ofTurn.some(({ createdAt }) => createdAt >= run.createdAt),
    );
  }, [chatId, run.createdAt]);
  return (
    <>
      {turns?.map(([turnId, sets]) => (
        <Slot key={turnId} of="changes.turn" chatId={chatId} turnId={turnId} sets={sets} />
      ))}
      <Slot of="git.pushed" chatId={chatId} />
      {/* A delivery's card shows the draft itself. */}
      {!isDelivering(shown) && Boolean(drafted) && (
        <Fold
          key={status}
          summary={t('workflow.draft', { count: drafted ?? 0 })}
          defaultOpen={status !== 'running'}
        >
          <Slot
            of="changes.draft"
            chatId={chatId}
            ownSending={task !== undefined && (isOpen || task.status === 'in_review')}
          />
          {task?.status === 'in_review' && !isOpen && <Slot of="work.sendBack" task={task} />}
        </Fold>
      )}
    </>
  );
}

export function RunView({ runId: id }: { runId: string }): ReactElement {
  const [selected, setSelected] = useState<string | null>(null);
  const shown = useShownRun(id);
  if (!shown) return <Loading />;
  const { run, status, isOpen, task } = shown;
  const { definition, nodes, events } = run;
  const asks = isOpen && Object.values(nodes).some(({ question }) => question);
  const detailId = selected ?? Object.keys(nodes).find((name) => nodes[name]?.status === 'failed');
  const detail = detailId ? nodes[detailId] : undefined;

  const panel = (
    <>
      {task && (
        <ul className={LIST}>
          <LinkRow to={`/tasks/${task.id}`} icon={SquareKanban} title={task.title}>
            {task.rounds.length > 0 && <Badge>{t('tasks.rounds', { count: task.rounds.length })}</Badge>}
            <Badge>{t(`status.${task.status}`)}</Badge>
          </LinkRow>
        </ul>
      )}
      <RunMending shown={shown} />
      <Questions shown={shown} />
      <DeliveredTo run={run} />
      {detailId && detail ? (
        <NodeDetail id={detailId} state={detail} told={run.failure} />
      ) : (
        <p className="text-muted">{t('workflow.pickNode')}</p>
      )}
      <RunFiles shown={shown} />
      <Fold summary={t('workflow.events')}>
        <Values title={t('workflow.input')} value={run.input} />
        <ol className="space-y-1 text-xs">
          {events.map((event, index) => (
            <li key={index} className="flex gap-2">
              <span className="text-muted">
                {new Date(event.at).toLocaleTimeString(document.documentElement.lang)}
              </span>
              <span className="flex-1 truncate">{event.node}</span>
              {t(`workflow.status.${event.status}`)}
            </li>
          ))}
        </ol>
      </Fold>
    </>
  );

  return (
    <>
      <ScreenHeader hasList title={`${definition.name} · ${formatTime(run.createdAt)}`}>
        <span role="status" aria-label={t('workflow.runStatus')} className="flex">
          <Badge tone={STATUS_TONES[status]}>{t(`workflow.status.${status}`)}</Badge>
        </span>
        {(isUnderWay(run) || status === 'interrupted') && (
          <Button
            icon={CircleStop}
            title={t('workflow.cancel')}
            onClick={() => act('cancel_workflow_run', { run_id: id })}
          >
            <span className="max-sm:sr-only">{t('workflow.cancel')}</span>
          </Button>
        )}
        <Link to={`/workflows/${run.workflowId}`} title={t('workflow.edit')} className={buttonClass()}>
          <Pencil />
          <span className="max-sm:sr-only">{t('common.edit')}</span>
        </Link>
      </ScreenHeader>
      <Split panel={panel} wide={asks}>
        <Canvas definition={definition} run={run} selected={selected} onSelect={setSelected} />
      </Split>
    </>
  );
}
