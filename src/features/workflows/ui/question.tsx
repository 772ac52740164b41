import type { ReactElement } from 'react';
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
import { Rows } from '@/kit/page';
import { Slot } from '@/kit/slots';
import { useTyped } from '@/kit/typed/use-typed';
import { useTask } from '@/kit/use-task';
import { Delivery, type Asked } from './delivery';
import type { ShownRun } from './use-run';

function PlainAsk({ ask }: { ask: Ask }): ReactElement {
  return (
    <>
      <Slot of="call.arguments" input={ask.input ?? {}} />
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
  const typed = useTyped(`${asked.run_id}:decision:${node.id}`, { choices: [] as string[], comment: '' });
  const { choices, comment } = typed.values;
  const [busy, start] = useTask();
  const toggle = (option: string): void =>
    typed.set({
      choices: node.options.filter((one) =>
        one === option ? !node.multiple || !choices.includes(one) : node.multiple && choices.includes(one),
      ),
    });
  return (
    <>
      <Markdown text={text} />
      {node.options.map((option) => (
        <label key={option} className="flex min-h-7 items-center gap-2">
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
        {...typed.bind('comment')}
      />
      {until && <p className="text-xs text-muted">{t('workflow.until', { time: formatTime(until) })}</p>}
      <Button
        variant="primary"
        disabled={busy || (!node.multiple && choices.length === 0)}
        onClick={() => start(() => typed.save(() => invoke('decide_node', { ...asked, choices, comment })))}
      >
        {t('workflow.decide')}
      </Button>
    </>
  );
}

interface QuestionProps {
  shown: ShownRun;
  node: WorkflowNode;
  state: NodeState;
}

function QuestionCard({ shown, node, state: { question, token = '', chatId } }: QuestionProps): ReactElement {
  const asked = { run_id: shown.run.id, node: node.id, token };
  return (
    <section aria-label={node.id} className="space-y-2.5 rounded-xl border border-accent/50 bg-raised p-3">
      <h2 className="font-medium">
        {t(`workflow.asks.${question?.kind ?? 'chat'}`)}{' '}
        <span className="font-normal text-muted">· {node.id}</span>
      </h2>
      {question?.kind === 'decision' && node.type === 'decision' && (
        <Decision asked={asked} node={node} {...question} />
      )}
      {question?.kind === 'delivery' && <Delivery shown={shown} asked={asked} message={question.message} />}
      {question?.kind === 'chat' && chatId && (
        <>
          <Slot of="chat.notices" chatId={chatId} />
          <Link to={`/chat/${chatId}`} className={buttonClass()}>
            {t('workflow.openChat')}
          </Link>
        </>
      )}
      {question?.kind === 'approval' && (
        <>
          <p>{t('workflow.wantsToRun', { tool: toolTitle(question.name), count: question.inputs.length })}</p>
          {question.asks ? (
            <AskView ask={question.asks} Plain={PlainAsk} />
          ) : (
            <Rows items={[...question.inputs.entries()]}>
              {([index, input]) => (
                <li key={index} className="px-3 py-2 has-[dl:empty]:hidden">
                  <Slot of="call.arguments" input={Object(input) as object} />
                </li>
              )}
            </Rows>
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

/** What the run's waiting nodes ask of the user. */
export function Questions({ shown }: { shown: ShownRun }): ReactElement[] {
  const { run, isOpen } = shown;
  return run.definition.nodes.flatMap((node) => {
    const state = run.nodes[node.id];
    return state?.question && isOpen ? (
      <QuestionCard key={state.token} shown={shown} node={node} state={state} />
    ) : (
      []
    );
  });
}
