import { GitBranchPlus, GitCommitHorizontal, GitPullRequestArrow } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { IconButton } from '@/kit/button';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { deferred } from '@/kit/slots';
import { useOverview } from './use-overview';

const PREFIX = 'deskhand/draft';

export const BranchDialog = deferred(async () => (await import('./branch-dialog')).BranchDialog);
export const AnyPullRequestDialog = deferred(
  async () => (await import('./pull-request-dialog')).PullRequestDialog,
);
const ApplyDialog = deferred(async () => (await import('./apply-dialog')).ApplyDialog);

export function PullRequestDialog({
  chatId,
  onClose,
}: {
  chatId: string;
  onClose: () => void;
}): ReactElement {
  return (
    <AnyPullRequestDialog
      chatId={chatId}
      prefix={PREFIX}
      onOpen={(request) => invoke('open_pull_request', request, chatId)}
      onClose={onClose}
    />
  );
}

/** The ways from a draft into git. */
export function CommitDraft({ chatId }: { chatId: string }): ReactElement | null {
  const [open, setOpen] = useState<'apply' | 'branch' | 'pull request' | null>(null);
  const overview = useOverview(chatId);
  if (!overview) return null;
  const close = (): void => setOpen(null);
  return (
    <>
      <IconButton
        icon={GitCommitHorizontal}
        label={t('git.applyAndCommit')}
        onClick={() => setOpen('apply')}
      />
      <IconButton icon={GitBranchPlus} label={t('git.toBranch')} onClick={() => setOpen('branch')} />
      {overview.remoteUrl && (
        <IconButton
          icon={GitPullRequestArrow}
          label={t('git.openPullRequest')}
          onClick={() => setOpen('pull request')}
        />
      )}
      {open === 'apply' && <ApplyDialog chatId={chatId} branch={overview.branch ?? 'HEAD'} onClose={close} />}
      {open === 'branch' && (
        <BranchDialog
          chatId={chatId}
          prefix={PREFIX}
          onCommit={({ branch, ...commit }) =>
            invoke('git_commit', { ...commit, new_branch: branch }, chatId)
          }
          onClose={close}
        />
      )}
      {open === 'pull request' && <PullRequestDialog chatId={chatId} onClose={close} />}
    </>
  );
}
