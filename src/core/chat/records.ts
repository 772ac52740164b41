import type { CodeWith } from '@/base/error-codes';
import type { Failure } from '@/base/errors';
import type {
  Effort,
  Ending,
  ImageRef,
  Message,
  ModelRef,
  Replay,
  ToolSpec,
  Usage,
} from '@/core/models/records';
import type { FileChange, FolderChange, Share } from '@/core/workspace/records';

export const MODES = ['read-only', 'ask', 'review', 'auto'] as const;
export type Mode = (typeof MODES)[number];

export interface Chat {
  id: string;
  /** Empty until the first message. A chat without one is not listed. */
  title: string;
  /** The newest entry of the branch in use. */
  leafId: string | null;
  /** The entries that the user has gone back to, and that can therefore have several children. */
  branchPoints?: string[];
  /** The newest leaf that the user has moved away from. */
  leftLeafId?: string;
  mode: Mode;
  /** Null follows the default model. */
  model: ModelRef | null;
  /** Absent or null leaves it to the provider. */
  effort?: Effort | null;
  /** 1 while the title is the first message's, and no model has been asked for a better one. */
  wantsTitle?: 0 | 1;
  /** What it had cost when the user last let it go past the cap. The cap counts from there. */
  capStart?: number;
  workingFolderId: string | null;
  /** On a sub-agent's chat: the chat that delegated to it, whose budget it shares. */
  parentId?: string;
  projectId?: string;
  pinned: boolean;
  archived: boolean;
  deletedAt: number | null;
  createdAt: number;
  /** When the user last wrote in it. Orders the list. */
  activeAt: number;
  /** When the agent was given the newest message. */
  askedAt?: number;
  updatedAt: number;
}

/** What the model has been told of its surroundings, one section of text for each topic. */
export type Situation = Record<string, string>;

/** A file that the user named with `@`, as it was when the message was sent. */
export interface Mention {
  path: string;
  /** Set for a file that was attached instead. */
  attachmentId?: string;
  text: string;
}

/** An image, put into words for a model that cannot see it. */
export interface ImageReading {
  imageId: string;
  name: string;
  text: string;
  failure?: Failure;
}

/** What a compaction brings along from the segment before it. That segment stays as it is. */
export interface Carried {
  summary: string;
  /** Why the older steps were trimmed, and not summarised. */
  failure?: Failure;
  /** The user's earlier messages, word for word. */
  words: string[];
  recent: Message[];
  tokensBefore: number;
}

/** What features store with a note of theirs, for its row in the transcript. */
export interface NoteParts {}

export type EntryBody =
  /** Starts a context segment, and freezes its system prompt and tools. */
  | {
      kind: 'segment';
      system: string;
      tools: ToolSpec[];
      situation: Situation;
      carried?: Carried;
      contextTokens?: number;
    }
  | { kind: 'user'; text: string; mentions?: Mention[]; images?: ImageRef[] }
  /** Deskhand speaking to the model: a changed situation, or something that the user did. */
  | ({ kind: 'note'; text: string; situation?: Situation; reading?: ImageReading } & NoteParts)
  | {
      kind: 'assistant';
      text: string;
      reasoning: string;
      ending: Ending;
      model: ModelRef;
      usage?: Usage;
      replay?: Replay;
      /** How much of the window was in use after this answer. */
      contextTokens?: number;
      /** The server counted far fewer tokens than were sent, so it seems to have dropped some. */
      inputCut?: boolean;
      /** The chat's model, which failed, if this is a fallback's answer. */
      insteadOf?: ModelRef;
    };

/** A node of a chat's tree. Entries are never rewritten. */
export type Entry = EntryBody & {
  id: string;
  chatId: string;
  parentId: string | null;
  /** The number of ancestors. Lets a stretch of the path load as one index range. */
  depth: number;
  /** The id of the user entry that started the turn. */
  turnId: string;
  createdAt: number;
};

export type EntryOf<Kind extends Entry['kind']> = Extract<Entry, { kind: Kind }>;

/** The part of a result that its card draws, by kind. A feature adds its own from its `contract.ts`. */
export interface Cards {
  read: { kind: 'read'; path: string; from: number; to: number; total: number };
  listing: { kind: 'listing'; path: string; count: number };
  matches: { kind: 'matches'; pattern: string; count: number; files: number };
}

export type Card = Cards[keyof Cards];

export interface ToolResult {
  /** For the model. */
  text: string;
  /** The model is shown them after the step's results. */
  images?: ImageRef[];
  card?: Card;
  truncated?: boolean;
}

export type Outcome = 'ok' | 'applied' | 'drafted' | 'rejected' | 'stopped' | 'failed';

/** An operation that a call came to while it ran, with the changes that it would make. */
export interface Ask {
  name: string;
  input: unknown;
  changes?: FileChange[];
  /** What the call comes to ask after this. One approval covers them all. */
  later?: Ask[];
}

/** Something that a call did outside the draft, such as a commit. It stays, however the call ends. */
export interface Effect {
  /** The id of the invocation, which names its audit row. */
  id: string;
  /** The operation's. */
  name: string;
  repeatable: boolean;
  /** What the operation answered. Without it, the operation began and its outcome is unknown. */
  report?: string;
}

export type CallState =
  | { status: 'pending' }
  /** Started, and not safe to repeat. Found after a crash, its outcome is unknown. */
  | { status: 'running' }
  /** `asks` is the one thing in question, if that is not the call itself. `granted` were approved before it. */
  | { status: 'needs-approval'; asks?: Ask; granted?: string[] }
  | { status: 'needs-folder'; path: string; write: boolean }
  /**
   * Ran against the draft. `changes` is what it did there, and `proposal` is what approving would do to
   * the disk: they differ when the draft already held work on the same file.
   */
  | {
      status: 'staged';
      result: ToolResult;
      changes: FolderChange[];
      proposal: FolderChange[];
      /** The proposal by turn, when earlier turns have a share in it. */
      shares?: Share[];
      ask: boolean;
    }
  | {
      status: 'done';
      outcome: Outcome;
      result: ToolResult;
      changes?: FileChange[];
      failure?: Failure;
    };

export interface Decision {
  verdict: 'approve' | 'reject';
  /** What was shown (`subjectOf`). The decision counts for nothing else. */
  subject: string;
  reason?: string;
}

export interface Call {
  id: string;
  chatId: string;
  entryId: string;
  index: number;
  /** The provider's id, which can be empty or repeat. */
  wireId: string;
  name: string;
  /** Exactly as the model sent them. */
  arguments: string;
  /** The reply broke off before this call was known to be whole. */
  cutOff: boolean;
  /** The user typed it, after a `!`. */
  byHand?: boolean;
  replay?: Replay;
  state: CallState;
  decision?: Decision;
  effects?: Effect[];
  updatedAt: number;
}

export type RunState =
  | { status: 'idle' }
  | { status: 'running' }
  /** A call needs the user. At `until` it is rejected. */
  | { status: 'waiting'; until?: number }
  | {
      status: 'paused';
      reason: 'interrupted' | 'steps' | 'repeats' | Exclude<CodeWith<'lift'>, 'price_unknown'>;
    }
  | { status: 'paused'; reason: 'price_unknown'; model: ModelRef }
  | { status: 'paused'; reason: 'reconnect'; folder: string }
  /** An approved change is for a folder that is missing, or that this device does not know. */
  | { status: 'paused'; reason: 'which_folder'; failure: Failure }
  | { status: 'failed'; failure: Failure };

export interface Turn {
  id: string;
  steps: number;
  /** The calls of the latest steps, for noticing a loop. */
  recent: string[];
  /** Overflow errors in a row. */
  overflows?: number;
  /** A fallback that has answered keeps the turn, or each step would wait for the failing model again. */
  fallback?: { model: ModelRef; insteadOf: ModelRef };
}

/** What a running chat is busy with, where that is not the answer itself. */
export type Activity = 'compacting' | 'reading_images';

/** What a model on this device does before its first word. */
export type DeviceWork = { step: 'queued' | 'loading' } | { step: 'reading'; share: number };

export interface RetryWait {
  failure: Failure;
  attempt: number;
  of: number;
  until: number;
}

export interface Run {
  chatId: string;
  state: RunState;
  /** Null between turns. */
  turn: Turn | null;
  /** Asks the runner to end the turn: to rest (`stop`), or to take the next message (`skip`). */
  interrupt: 'stop' | 'skip' | null;
  /** Counts the user's acts. The runner rests only if none came while it was deciding to. */
  wakes: number;
  aliveAt: number;
  activity?: Activity;
  deviceWork?: DeviceWork;
  /** Removing it ends the wait. */
  retry?: RetryWait;
}

/** Accepted, and not yet appended. Only the runner appends, so nothing lands between a call and its result. */
export interface InboxItem {
  id: string;
  chatId: string;
  kind: 'user' | 'note';
  text: string;
  mentions?: Mention[];
  images?: ImageRef[];
  /** Joins the turn under way at its next step, instead of waiting for its end. */
  steer?: boolean;
  /** It waits in line as a message does. For `compact`, `text` says what the summary should dwell on. */
  command?: 'clear' | 'compact';
}

/** The answer being streamed. It becomes the entry `entryId`, also after a crash. */
export interface PartialReply {
  chatId: string;
  entryId: string;
  model: ModelRef;
  text: string;
  reasoning: string;
}

/** The BroadcastChannel on which each `PartialReply` reaches every tab. */
export const STREAM_CHANNEL = 'deskhand-stream';
