import { CircleCheck, GitBranch, GitCommitHorizontal, GitPullRequestArrow } from 'lucide-react';
import { deferred, type Additions } from '@/kit/slots';
import { Loading } from '@/kit/states';
import { AnyPullRequestDialog, BranchDialog, CommitDraft } from './commit-draft';

export const later: Additions = {
  slots: {
    'changes.buttons': CommitDraft,
    'git.branchDialog': BranchDialog,
    'git.pullRequestDialog': AnyPullRequestDialog,
    'changes.aboutDraft': deferred(async () => (await import('./pushed')).Pushed),
    'git.pushed': deferred(async () => (await import('./task-pushed')).BoxedPushed),
    'work.review': deferred(async () => (await import('./task-pushed')).TaskPushed),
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
        names: [
          'git_commit',
          'git_change',
          'git_create_branch',
          'git_fetch',
          'git_push',
          'open_pull_request',
        ],
        view: deferred(async () => (await import('./effect')).Effect, Loading),
      },
    ],
    toolLooks: [
      { name: 'git_commit', icon: GitCommitHorizontal, about: ['message'] },
      { name: 'open_pull_request', icon: GitPullRequestArrow, about: ['title'] },
      { name: 'get_ci_status', icon: CircleCheck, about: [] },
    ],
  },
};
