import { useState, type ReactElement } from 'react';
import { Link } from 'react-router';
import type { Ask } from '@/core/chat/records';
import type { NodeOf, NodeState, WorkflowNode } from '@/features/workflows/contract';
import { act } from '@/kit/attempt';
import { Button, buttonClass } from '@/kit/button';
import { AskView } from '@/kit/calls/ask-view';
import { toolTitle } from '@/kit/calls/call-look';
import { DiffList } from '@/kit/diff/file-diff';
import { invoke } from '@/kit/engine';
import { Textarea } from '@/kit/field';
import { formatTime, t } from '@/kit/i18n';
import { Markdown } from '@/kit/markdown/markdown';
import { PlainOutput } from '@/kit/plain-output';
import { useTask } from '@/kit/use-task';
import { Delivery, type Asked } from './delivery';

function PlainAsk({ ask }: { ask: Ask }): ReactElement {
  return (
    <>
      <PlainOutput text={JSON.stringify(ask.input, null, 2)} />
      {ask.changes && <DiffList changes={ask.changes} />}
    </>
  );
}

function Decision({
  asked,
  node,
  text,
  until,
}: {
  asked: Asked;
  node: NodeOf<'decision'>;
  text: string;
  until: number | null;
}): ReactElement {
  const [choices, setChoices] = useState<string[]>([]);
  const [comment, setComment] = useState('');
  const [busy, start] = useTask();
  const toggle = (option: string): void =>
    setChoices(
      node.options.filter((one) =>
        one === option ? !node.multiple || !choices.includes(one) : node.multiple && choices.includes(one),
      ),
    );
  return (
    <>
      <Markdown text={text} />
      {node.options.map((option) => (
        <label key={option} className="flex items-center gap-2">
          <input
            type={node.multiple ? 'checkbox' : 'radio'}
            name={asked.token}
            checked={choices.includes(option)}
            onChange={() => toggle(option)}
          />
          {option}
        </label>
      ))}
      <Textarea
        rows={2}
        aria-label={t('workflow.comment')}
        placeholder={t('workflow.comment')}
        value={comment}
        onChange={({ target }) => setComment(target.value)}
      />
      {until && <p className="text-xs text-muted">{t('workflow.until', { time: formatTime(until) })}</p>}
      <Button
        variant="primary"
        disabled={busy || (!node.multiple && choices.length === 0)}
        onClick={() => start(() => invoke('decide_node', { ...asked, choices, comment }))}
      >
        {t('workflow.decide')}
      </Button>
    </>
  );
}

/** What a waiting node asks of the user. */
export function QuestionCard({
  runId,
  node,
  state: { question, token = '', chatId },
}: {
  runId: string;
  node: WorkflowNode;
  state: NodeState;
}): ReactElement {
  const asked = { run_id: runId, node: node.id, token };
  return (
    <section aria-label={node.id} className="space-y-2.5 rounded-xl border border-accent/50 bg-raised p-3">
      <h2 className="font-medium">{node.id}</h2>
      {question?.kind === 'decision' && node.type === 'decision' && (
        <Decision asked={asked} node={node} {...question} />
      )}
      {question?.kind === 'delivery' && <Delivery asked={asked} message={question.message} />}
      {question?.kind === 'chat' && (
        <Link to={`/chat/${chatId}`} className={buttonClass('primary')}>
          {t('workflow.agentWaits')}
        </Link>
      )}
      {question?.kind === 'approval' && (
        <>
          <p>{t('workflow.wantsToRun', { tool: toolTitle(question.name), count: question.inputs.length })}</p>
          {question.asks ? (
            <AskView ask={question.asks} Plain={PlainAsk} />
          ) : (
            <PlainOutput text={question.inputs.map((input) => JSON.stringify(input, null, 2)).join('\n')} />
          )}
          <div className="flex gap-2">
            <Button variant="primary" onClick={() => act('approve_node', { ...asked, approve: true })}>
              {t('approval.approve')}
            </Button>
            <Button onClick={() => act('approve_node', { ...asked, approve: false })}>
              {t('approval.reject')}
            </Button>
          </div>
        </>
      )}
    </section>
  );
}
