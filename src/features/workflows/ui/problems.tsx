import { CircleX, TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import type { OperationForm } from '@/features/tools/contract';
import { problemsIn, type Problem } from '@/features/workflows/check';
import type { Definition } from '@/features/workflows/contract';
import { Button } from '@/kit/button';
import { describeFailure, t } from '@/kit/i18n';
import { showToast } from '@/kit/toasts';
import { keep, useKept } from '@/kit/typed/store';
import type { Unsaved } from './typed-keys';

/** Until the operations have loaded, any is taken to exist. */
export function problemsOf(definition: Definition, operations: OperationForm[] | undefined): Problem[] {
  return problemsIn(definition, (name) =>
    operations ? operations.find((one) => one.name === name && one.reach !== 'user')?.schema : {},
  );
}

const withNode = (node: string | null | undefined, text: string): string =>
  node ? `${node}: ${text}` : text;

/** What stops a run, a line for each, in the user's language. It is empty if nothing does. */
export function describeErrors(problems: Problem[]): string {
  return problems
    .filter(({ isWarning }) => !isWarning)
    .map(({ node, failure }) => withNode(node, describeFailure(failure)))
    .join('\n');
}

function discard(key: string): void {
  const kept = useKept.getState()[key];
  keep(key, undefined);
  showToast({
    text: t('typed.discarded'),
    action: { label: t('typed.restore'), run: () => keep(key, kept) },
  });
}

interface ProblemListProps {
  problems: Problem[];
  unsaved: Unsaved[];
  onSelect: (node: string | null) => void;
}

export function ProblemList({ problems, unsaved, onSelect }: ProblemListProps): ReactElement {
  const line = (node: string | null | undefined, text: string, isWarning = false): ReactElement => (
    <button
      className="flex min-w-0 flex-1 gap-1.5 py-0.5 text-left wrap-anywhere hover:underline"
      onClick={() => onSelect(node ?? null)}
    >
      {isWarning ? (
        <TriangleAlert role="img" aria-label={t('workflow.warning')} className="mt-0.5 text-warn" />
      ) : (
        <CircleX className="mt-0.5 text-bad" />
      )}
      {withNode(node, text)}
    </button>
  );
  return (
    <ul
      aria-label={t('workflow.problems')}
      className="max-h-28 shrink-0 overflow-y-auto border-t bg-warn-soft px-3 py-1.5 empty:hidden"
    >
      {unsaved.map(({ key, node, fault }) => (
        <li key={key} className="flex items-start gap-2">
          {line(node, `${t('workflow.unsaved')} ${fault ?? ''}`.trim())}
          <Button className="h-6!" onClick={() => discard(key)}>
            {t('typed.discard')}
          </Button>
        </li>
      ))}
      {problems.map(({ node, failure, isWarning }) => (
        <li key={`${node} ${failure.message}`} className="flex">
          {line(node, describeFailure(failure), isWarning)}
        </li>
      ))}
    </ul>
  );
}
