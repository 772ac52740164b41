import type { ReactElement } from 'react';
import type { WorkflowRun } from '@/features/workflows/contract';
import { t } from '@/kit/i18n';
import { Markdown } from '@/kit/markdown/markdown';
import { Notice } from '@/kit/notice';

/** What the run's agents reported and its self-reviews found, unless `shown` has that already. */
export function RunReport({ run, shown = '' }: { run: WorkflowRun; shown?: string }): ReactElement | null {
  const parts = run.definition.nodes.flatMap(({ id, type }) => {
    const output = Object(run.nodes[id]?.output) as { text?: string; feedback?: string };
    const text = type === 'agent' ? output.text : type === 'review' ? output.feedback : undefined;
    return text && !shown.includes(text.trim()) ? [{ id, type, text }] : [];
  });
  if (parts.length === 0) return null;
  return (
    <div tabIndex={0} className="max-h-64 space-y-2 overflow-y-auto rounded-lg bg-sunken px-3 py-2">
      {parts.map(({ id, type, text }) => (
        <div key={id}>
          <h3 className="text-xs font-medium text-muted">{t(`workflow.node.${type}`)}</h3>
          <Markdown text={text} />
        </div>
      ))}
    </div>
  );
}

/** The branch that the run's draft went to, if it went to one. */
export function DeliveredTo({ run }: { run: WorkflowRun }): ReactElement | null {
  const branch = run.definition.nodes
    .filter(({ type }) => type === 'deliver')
    .map(({ id }) => (run.nodes[id]?.output as { branch: string } | undefined)?.branch)
    .findLast(Boolean);
  return branch ? <Notice text={t('workflow.deliveredTo', { branch })} /> : null;
}
