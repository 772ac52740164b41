import { clsx } from 'clsx';
import { diffArrays } from 'diff';
import { useLiveQuery } from 'dexie-react-hooks';
import { Brain } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Memory } from '@/features/memory/contract';
import { projectById } from '@/features/work/contract';
import { Badge } from '@/kit/badge';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { useTask } from '@/kit/use-task';

const linesOf = (text: string): string[] => (text ? text.split('\n') : []);

export function ProposalCard({ memory }: { memory: Memory }): ReactElement {
  const { id, title, projectId, text: before } = memory;
  const after = memory.proposal?.text ?? '';
  const project = useLiveQuery(() => projectById(db, projectId ?? ''), [projectId]);
  const [busy, start] = useTask();
  const decide = (approve: boolean): void =>
    start(() => invoke('decide_memory', { id, approve, shown: { before, after } }));
  return (
    <section aria-label={t('memory.proposal')} className="overflow-hidden rounded-lg border bg-raised">
      <div className="flex flex-wrap items-center gap-2 px-3 py-2">
        <Brain className="text-accent" />
        <h3 className="min-w-32 flex-1 truncate font-medium">
          {title ? t('memory.proposalFor', { title }) : t('memory.proposal')}
        </h3>
        <Badge>{project?.name ?? t('scope.all')}</Badge>
        <div className="flex gap-2">
          <Button variant="primary" disabled={busy} onClick={() => decide(true)}>
            {t(after ? 'memory.remember' : 'memory.forget')}
          </Button>
          <Button disabled={busy} onClick={() => decide(false)}>
            {t('memory.discard')}
          </Button>
        </div>
      </div>
      <div tabIndex={0} className="max-h-40 overflow-y-auto border-t whitespace-pre-wrap wrap-anywhere">
        {diffArrays(linesOf(before), linesOf(after)).map(({ added, removed, value }, index) => {
          const Lines = added ? 'ins' : removed ? 'del' : 'p';
          // What stays is cut short, so that the change is in view.
          return (
            <Lines
              key={index}
              className={clsx(
                'block px-3 py-1',
                added ? 'bg-good-soft no-underline' : removed ? 'bg-bad-soft' : 'truncate text-muted',
              )}
            >
              {value.join(added || removed ? '\n' : ' ')}
            </Lines>
          );
        })}
      </div>
    </section>
  );
}
