import type { gitOperations } from './engine/operations';

export interface BranchCommit {
  branch: string;
  message: string;
  fingerprint: string;
}

export interface BranchDialogProps {
  chatId: string;
  /** The branch's name starts with this. */
  prefix: string;
  message?: string;
  onCommit: (commit: BranchCommit) => Promise<unknown>;
  onClose: () => void;
}

declare module '@/core/operations/names' {
  interface FeatureOperations {
    git: typeof gitOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    git:
      | 'git_alternates'
      | 'git_failed'
      | 'git_identity'
      | 'git_index_damaged'
      | 'git_index_split'
      | 'git_index_version'
      | 'git_linked'
      | 'git_locked'
      | 'git_none'
      | 'git_pack'
      | 'git_partial'
      | 'git_reftable'
      | 'git_sha256'
      | 'git_stale';
  }
}

declare module '@/core/operations/settings' {
  interface Settings {
    /** The author of commits, where the repository's config names none. */
    gitName?: string;
    gitEmail?: string;
  }
}

declare module '@/kit/slots' {
  interface Slots {
    /** Commits a chat's draft to a new branch. */
    'git.branchDialog': BranchDialogProps;
  }
}
