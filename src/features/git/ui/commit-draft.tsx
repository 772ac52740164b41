import { GitBranchPlus } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { IconButton } from '@/kit/button';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { deferred } from '@/kit/slots';

export const BranchDialog = deferred(async () => (await import('./branch-dialog')).BranchDialog);

export function CommitDraft({ chatId }: { chatId: string }): ReactElement {
  const [branching, setBranching] = useState(false);
  return (
    <>
      <IconButton icon={GitBranchPlus} label={t('git.toBranch')} onClick={() => setBranching(true)} />
      {branching && (
        <BranchDialog
          chatId={chatId}
          prefix="deskhand/draft"
          onCommit={({ branch, ...commit }) =>
            invoke('git_commit', { ...commit, new_branch: branch }, chatId)
          }
          onClose={() => setBranching(false)}
        />
      )}
    </>
  );
}
