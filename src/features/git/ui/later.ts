import { GitBranch, GitCommitHorizontal } from 'lucide-react';
import { deferred, type Additions } from '@/kit/slots';
import { Loading } from '@/kit/states';
import { BranchDialog, CommitDraft } from './commit-draft';

export const later: Additions = {
  slots: {
    'changes.buttons': CommitDraft,
    'git.branchDialog': BranchDialog,
  },
  lists: {
    settingsPages: [
      {
        rank: 70,
        name: 'git',
        label: 'settings.git',
        icon: GitBranch,
        view: deferred(async () => (await import('./git-page')).GitPage, Loading),
      },
    ],
    askViews: [
      {
        names: ['git_commit', 'git_change', 'git_create_branch'],
        view: deferred(async () => (await import('./effect')).Effect, Loading),
      },
    ],
    toolLooks: [{ name: 'git_commit', icon: GitCommitHorizontal, about: ['message'] }],
  },
};
