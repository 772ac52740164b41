import type { FileChange } from '@/core/workspace/records';
import type { Db } from '@/store/db';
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
  command?: string;
  moves: RefMove[];
  commit?: { message: string; author: string };
  /** What is written to the disk, apart from the commit's own files. */
  writes?: FileChange[];
  /** Some of the commit's files are not on the disk yet, and are written too. */
  appliesCommitted?: boolean;
  /** Binds the approval to exactly these commits. */
  fingerprint?: string;
  /** Where a fetch goes. */
  source?: string;
  push?: PushEffect;
  /** With a `number`, it is open already. */
  pullRequest?: { title: string; body: string; base: string; number?: number };
}

export interface PushEffect {
  url: string;
  ref: string;
  /** The newest, and how many there are. */
  commits: string[];
  count: number;
  /** The files in them that are hidden as possible secrets. */
  secrets: string[];
}

/** Forgejo has Gitea's API. `git` is any other host, which has no pull requests here. */
export const HOST_KINDS = ['github', 'gitea', 'git'] as const;
export type HostKind = (typeof HOST_KINDS)[number];

/** Its token is in `secrets`. */
export interface GitHost {
  origin: string;
  kind: HostKind;
  /** Goes with the token, for a host that looks at it. */
  user: string;
}

const KNOWN_HOSTS: Record<string, HostKind> = {
  'https://github.com': 'github',
  'https://codeberg.org': 'gitea',
  'https://gitea.com': 'gitea',
};

/** For a host that the user has said nothing of. */
export function kindOfHost(origin: string): HostKind {
  return KNOWN_HOSTS[origin] ?? 'git';
}

export interface PullRequest {
  number: number;
  url: string;
  base: string;
  state: 'open' | 'merged' | 'closed';
}

export interface CiCheck {
  name: string;
  state: 'passed' | 'failed' | 'running' | 'skipped';
  summary: string;
  url?: string;
}

/** Checks that were all skipped have shown nothing. */
export function ciStateOf(checks: CiCheck[]): 'passed' | 'failed' | 'running' | 'none' {
  return (
    (['failed', 'running', 'passed'] as const).find((state) =>
      checks.some((check) => check.state === state),
    ) ?? 'none'
  );
}

/** The branch that a chat pushed last to a forge. */
export interface PushedBranch {
  chatId: string;
  folderId: string;
  url: string;
  branch: string;
  oid: string;
  pushedAt: number;
  /** The names of the draft's files that went there. */
  files: string[];
  /** The draft that went there, by `draftKeyOf`. */
  draft?: string;
  pullRequest?: PullRequest;
  ci?: { checks: CiCheck[]; readAt: number };
}

export function draftKeyOf(draft: FileChange[]): string {
  return draft.map(({ path, after }) => `${path} ${after?.slice(0, 16)}`).join('\n');
}

export interface PullRequestPlan {
  /** Without the commit that is made of the draft. */
  push: PushEffect;
  branch: string;
  /** The branch is new, so the user may name it. */
  isBranchFree: boolean;
  base: string;
  open?: PullRequest;
  changes: FileChange[];
  fingerprint: string;
}

export interface PullRequestDialogProps {
  chatId: string;
  /** A new branch's name starts with this. */
  prefix: string;
  message?: string;
  onOpen: (request: {
    title: string;
    body: string;
    branch: string;
    base: string;
    fingerprint: string;
  }) => Promise<unknown>;
  onClose: () => void;
}

export interface Overview {
  /** Null when HEAD is detached. */
  branch: string | null;
  head: string | null;
  /** A merge or the like waits to be finished. */
  isUnfinished: boolean;
  /** As the config has it. */
  remoteUrl?: string;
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
      | 'git_cors'
      | 'git_failed'
      | 'git_identity'
      | 'git_index_damaged'
      | 'git_index_split'
      | 'git_index_version'
      | 'git_linked'
      | 'git_locked'
      | 'git_moved'
      | 'git_no_forge'
      | 'git_no_token'
      | 'git_none'
      | 'git_only_applied'
      | 'git_partial'
      | 'git_rate_limit'
      | 'git_reftable'
      | 'git_sha256'
      | 'git_stale'
      | 'git_token'
      | 'git_unreachable';
  }
}

declare module '@/core/operations/operation' {
  interface FeatureHooks {
    /** What the name of any branch that this chat pushes has to start with. */
    branchPrefix?: (db: Db, chatId: string) => Promise<string | undefined>;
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
    /** Pushes a chat's draft, and opens a pull request. */
    'git.pullRequestDialog': PullRequestDialogProps;
    /** The branch that a chat has pushed, with its pull request and its CI. */
    'git.pushed': { chatId: string };
  }
}
