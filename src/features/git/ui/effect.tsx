import { ArrowRight } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { Ask } from '@/core/chat/records';
import type { GitEffect, PushEffect, RefMove } from '@/features/git/contract';
import { DiffList } from '@/kit/diff/file-diff';
import { t } from '@/kit/i18n';

export const FACTS = 'grid grid-cols-[fit-content(40%)_1fr] gap-x-4 gap-y-1';

function Fact({ label, children }: { label: string; children: ReactNode }): ReactElement {
  return (
    <>
      <dt className="text-muted wrap-anywhere">{label}</dt>
      <dd className="min-w-0 whitespace-pre-wrap wrap-anywhere">{children}</dd>
    </>
  );
}

function titleOf(ref: string): string {
  const [, kind, name = ''] = /^refs\/(heads|tags|remotes)\/(.*)/.exec(ref) ?? [];
  if (kind) return t(kind === 'tags' ? 'git.ref.tag' : 'git.ref.branch', { name });
  return t(ref === 'HEAD' ? 'git.ref.head' : ref === 'refs/stash' ? 'git.ref.stash' : 'git.ref.unfinished');
}

function Move({ move: { ref, from, to } }: { move: RefMove }): ReactElement {
  return (
    <Fact label={titleOf(ref)}>
      <span className="text-muted">{from ?? t('git.ref.created')}</span>
      <ArrowRight aria-label="→" className="mx-1.5 inline size-3.5 text-muted" />
      <span className={to === null ? 'text-bad' : undefined}>{to ?? t('git.ref.deleted')}</span>
    </Fact>
  );
}

/** `besideDraft` if the draft's own commit is shown apart from these. */
export function PushFacts({ push, besideDraft }: { push: PushEffect; besideDraft?: boolean }): ReactElement {
  const { url, ref, commits, count, secrets } = push;
  const more = count > commits.length ? [t('git.moreCommits', { count: count - commits.length })] : [];
  return (
    <>
      <Fact label={t('git.destination')}>{`${url}\n${titleOf(ref)}`}</Fact>
      {(count > 0 || !besideDraft) && (
        <Fact label={t(besideDraft ? 'git.earlierCommits' : 'git.commits')}>
          {[...commits, ...more].join('\n') || t('git.noNewCommits')}
        </Fact>
      )}
      {secrets.length > 0 && (
        <Fact label={t('git.secrets')}>
          <span className="text-bad">{secrets.join('\n')}</span>
        </Fact>
      )}
    </>
  );
}

/** What a git command would do, on the card that asks about it. */
export function Effect({ ask }: { ask: Ask }): ReactElement {
  const {
    command,
    moves,
    commit,
    writes = [],
    appliesCommitted,
    source,
    push,
    pullRequest,
  } = ask.input as GitEffect;
  return (
    <>
      {command && <p className="truncate font-mono text-xs font-medium">{command}</p>}
      <dl className={FACTS}>
        {moves.map((move, at) => (
          <Move key={at} move={move} />
        ))}
        {commit && <Fact label={t('git.message')}>{commit.message}</Fact>}
        {commit && <Fact label={t('git.author')}>{commit.author}</Fact>}
        {source && <Fact label={t('git.source')}>{source}</Fact>}
        {pullRequest && (
          <>
            <Fact
              label={
                pullRequest.number
                  ? t('git.pullRequest.open', { number: pullRequest.number })
                  : t('git.pullRequest.new')
              }
            >
              {`${pullRequest.title}\n${pullRequest.body}`.trim()}
            </Fact>
            <Fact label={t('git.base')}>{pullRequest.base}</Fact>
          </>
        )}
        {push && <PushFacts push={push} />}
      </dl>
      {appliesCommitted && <p className="text-muted">{t('git.appliesCommitted')}</p>}
      {ask.changes && ask.changes.length > 0 && <DiffList changes={ask.changes} />}
      {writes.length > 0 && (
        <>
          <p className="text-muted">{t('git.writes')}</p>
          <DiffList changes={writes} />
        </>
      )}
    </>
  );
}
