import { ArrowRight } from 'lucide-react';
import { Fragment, type ReactElement } from 'react';
import type { Ask } from '@/core/chat/records';
import type { GitEffect, RefMove } from '@/features/git/contract';
import { DiffList } from '@/kit/diff/file-diff';
import { t } from '@/kit/i18n';

function titleOf(ref: string): string {
  const [, kind, name = ''] = /^refs\/(heads|tags|remotes)\/(.*)/.exec(ref) ?? [];
  if (kind) return t(kind === 'tags' ? 'git.ref.tag' : 'git.ref.branch', { name });
  return t(ref === 'HEAD' ? 'git.ref.head' : ref === 'refs/stash' ? 'git.ref.stash' : 'git.ref.unfinished');
}

function Move({ from, to }: Omit<RefMove, 'ref'>): ReactElement {
  return (
    <dd className="flex min-w-0 flex-wrap items-center gap-x-1.5 wrap-anywhere">
      <span className="text-muted">{from ?? t('git.ref.created')}</span>
      <ArrowRight aria-label="→" className="size-3.5 shrink-0 text-muted" />
      <span className={to === null ? 'text-bad' : undefined}>{to ?? t('git.ref.deleted')}</span>
    </dd>
  );
}

/** What a git command would do, on the card that asks about it. */
export function Effect({ ask }: { ask: Ask }): ReactElement {
  const { command, moves, commit, writes = [], appliesCommitted } = ask.input as GitEffect;
  return (
    <div className="space-y-2">
      <p className="truncate font-mono text-xs font-medium">{command}</p>
      <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1">
        {moves.map((move, at) => (
          <Fragment key={at}>
            <dt className="text-muted wrap-anywhere">{titleOf(move.ref)}</dt>
            <Move from={move.from} to={move.to} />
          </Fragment>
        ))}
        {commit && (
          <>
            <dt className="text-muted">{t('git.message')}</dt>
            <dd className="min-w-0 whitespace-pre-wrap wrap-anywhere">{commit.message}</dd>
            <dt className="text-muted">{t('git.author')}</dt>
            <dd className="min-w-0 wrap-anywhere">{commit.author}</dd>
          </>
        )}
      </dl>
      {appliesCommitted && <p className="text-muted">{t('git.appliesCommitted')}</p>}
      {ask.changes && ask.changes.length > 0 && <DiffList changes={ask.changes} />}
      {writes.length > 0 && (
        <>
          <p className="text-muted">{t('git.writes')}</p>
          <DiffList changes={writes} />
        </>
      )}
    </div>
  );
}
