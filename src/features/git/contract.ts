import type { FileChange } from '@/core/workspace/records';
import type { gitOperations } from './engine/operations';

/** One entry of git's index. */
export interface Staged {
  oid: string;
  mode: number;
  /** Above 0 for the sides of a merge conflict. */
  stage: number;
}

/** A file that a chat has staged. The repository's own index does not have it. */
export interface StagedFile {
  chatId: string;
  folderId: string;
  /** The folder's id, and the way from it to the repository. */
  repository: string;
  name: string;
  /** None for a deletion. */
  staged: Staged[];
  /** What the repository's index had under that name. Once it has something else, this no longer counts. */
  over: string;
  /** The blobs that the repository lacks, by id. */
  contents: [string, Uint8Array][];
}

/** The lock files of a write to `.git` that is under way, or that a crash cut short. */
export interface HeldLocks {
  id: string;
  folderId: string;
  /** The way from the folder to `.git`. */
  within: string;
  names: string[];
}

export interface GitResult {
  stdout: string;
  stderr: string;
  exitCode: number;
  /** The working files that the command wrote or deleted. */
  changed: string[];
  /** It has done something that must not be done twice. */
  isLasting?: boolean;
}

/** Each end is a commit, another ref, or null where the ref does not exist. */
export interface RefMove {
  ref: string;
  from: string | null;
  to: string | null;
}

/** What a card asks about. The diff of a commit is beside it, as the question's `changes`. */
export interface GitEffect {
  command: string;
  moves: RefMove[];
  commit?: { message: string; author: string };
  /** What is written to the disk, apart from the commit's own files. */
  writes?: FileChange[];
  /** Some of the commit's files are not on the disk yet, and are written too. */
  appliesCommitted?: boolean;
  /** Binds the approval to exactly these commits. */
  fingerprint: string;
}

export interface CommitSummary {
  oid: string;
  subject: string;
  author: string;
  at: number;
}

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
