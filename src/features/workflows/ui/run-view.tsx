import { useLiveQuery } from 'dexie-react-hooks';
import { CircleStop, Pencil } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router';
import { setsByTurn } from '@/features/changes/contract';
import { isUnderWay, type NodeState, type WorkflowRun } from '@/features/workflows/contract';
import { act } from '@/kit/attempt';
import { Badge } from '@/kit/badge';
import { Button, buttonClass } from '@/kit/button';
import { CallEffects } from '@/kit/calls/call-effects';
import { db } from '@/kit/db';
import { Fold } from '@/kit/fold';
import { describeFailure, formatTime, t } from '@/kit/i18n';
import { ScreenHeader } from '@/kit/layout';
import { Notice } from '@/kit/notice';
import { Section } from '@/kit/page';
import { PlainOutput } from '@/kit/plain-output';
import { Slot } from '@/kit/slots';
import { Canvas } from './canvas';
import { STATUS_TONES } from './node-look';
import { QuestionCard } from './question';
import { Split } from './split';

function Values({ title, value }: { title: string; value: unknown }): ReactElement | null {
  if (value === undefined || value === '') return null;
  const parts =
    typeof value === 'object' && value !== null && !Array.isArray(value)
      ? Object.entries(value)
      : [['', value] as const];
  const asText = (part: unknown): string => (typeof part === 'string' ? part : JSON.stringify(part, null, 2));
  if (parts.length === 0) return null;
  return (
    <div className="space-y-1">
      <h3 className="text-xs font-medium text-muted">{title}</h3>
      <PlainOutput text={parts.map(([name, part]) => `${name && `${name}: `}${asText(part)}`).join('\n')} />
    </div>
  );
}

function NodeDetail({ id, state }: { id: string; state: NodeState }): ReactElement {
  const { status, failure, input, output, chatId, started, effects } = state;
  return (
    <Section title={id} actions={<Badge tone={STATUS_TONES[status]}>{t(`workflow.status.${status}`)}</Badge>}>
      {failure && <Notice tone="bad" text={describeFailure(failure)} />}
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

/** What the run wrote to the disk, and what is still in its draft. */
function RunFiles({ runId, draft }: { runId: string; draft: 'hidden' | 'folded' | 'open' }): ReactElement {
  const drafted = useLiveQuery(() => db.drafts.where({ chatId: runId }).count(), [runId]);
  const turns = useLiveQuery(
    async () => [...setsByTurn(await db.changeSets.where({ chatId: runId }).sortBy('createdAt'))],
    [runId],
  );
  return (
    <>
      {turns?.map(([turnId, sets]) => (
        <Slot key={turnId} of="changes.turn" chatId={runId} turnId={turnId} sets={sets} />
      ))}
      <Slot of="git.pushed" chatId={runId} />
      {draft !== 'hidden' && Boolean(drafted) && (
        <Fold
          key={draft}
          summary={t('workflow.draft', { count: drafted ?? 0 })}
          defaultOpen={draft === 'open'}
        >
          <Slot of="changes.draft" chatId={runId} />
        </Fold>
      )}
    </>
  );
}

export function RunView({ run }: { run: WorkflowRun }): ReactElement {
  const { id, definition, nodes, failure, events } = run;
  const [selected, setSelected] = useState<string | null>(null);
  const driven = useLiveQuery(async () => (await db.drivenRuns.get(id)) !== undefined, [id]);
  // A run that came from a backup or another device is not going on here.
  const status = isUnderWay(run) && driven === false ? 'interrupted' : run.status;
  const waiting = definition.nodes.flatMap((node) => {
    const state = nodes[node.id];
    return state?.question && driven ? [{ node, state }] : [];
  });
  // A delivery's card shows the draft itself.
  const delivering =
    driven !== false && Object.values(nodes).some(({ question }) => question?.kind === 'delivery');
  const shownId = selected ?? Object.keys(nodes).find((name) => nodes[name]?.status === 'failed');
  const shown = shownId ? nodes[shownId] : undefined;

  const panel = (
    <>
      {failure && status === 'failed' && failure.message !== shown?.failure?.message && (
        <Notice tone="bad" text={describeFailure(failure)} />
      )}
      {status === 'interrupted' && <Notice tone="warn" text={t('run.paused.interrupted')} />}
      {waiting.map(({ node, state }) => (
        <QuestionCard key={state.token} runId={id} node={node} state={state} />
      ))}
      {shownId && shown ? (
        <NodeDetail id={shownId} state={shown} />
      ) : (
        <p className="text-muted">{t('workflow.pickNode')}</p>
      )}
      <RunFiles runId={id} draft={delivering ? 'hidden' : status === 'running' ? 'folded' : 'open'} />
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
        {['interrupted', 'failed', 'cancelled'].includes(status) && failure?.code !== 'cannot_run' && (
          <Button variant="primary" onClick={() => act('resume_workflow_run', { run_id: id })}>
            {t('run.resume')}
          </Button>
        )}
        <Link to={`/workflows/${run.workflowId}`} title={t('workflow.edit')} className={buttonClass()}>
          <Pencil />
          <span className="max-sm:sr-only">{t('common.edit')}</span>
        </Link>
      </ScreenHeader>
      <Split panel={panel} wide={waiting.length > 0}>
        <Canvas definition={definition} run={run} selected={selected} onSelect={setSelected} />
      </Split>
    </>
  );
}
