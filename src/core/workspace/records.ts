import type { Bytes } from '@/base/entries';
import type { Failure } from '@/base/errors';

/** What is at a path: a file (the SHA-256 of its bytes, their key in `blobs`), `DIRECTORY`, or nothing. */
export type Version = string | null;

export const DIRECTORY = 'directory';

export function isFile(version: Version | undefined): version is string {
  return Boolean(version) && version !== DIRECTORY;
}

export interface StoredBlob {
  hash: string;
  bytes: Bytes;
  /** Set if `bytes` came from a backup or mirror with placeholders for their secrets: the salt of those. */
  coveredWith?: string;
}

/** A directory that Deskhand knows. Only a grant gives access to it. */
export interface Folder {
  /** Names one copy of a project on one device. Every change carries it. */
  id: string;
  /** Unique. The folder is mounted at `/<name>`, and stored paths start with it. */
  name: string;
  /** Null for a folder in the browser's own storage. */
  handle: FileSystemDirectoryHandle | null;
  aliases?: FolderAlias[];
  updatedAt: number;
}

/** The id that a folder had in a backup, on another device, or before it was moved. */
export interface FolderAlias {
  id: string;
  /** The undos and redos that were made under that id, and that are true of this copy too. */
  holds: string[];
}

export const ALWAYS = 'always';

/** Stands for a chat's id where the user works on files by hand: every granted folder, and no draft. */
export const OWN_FILES = '00000000-0000-0000-0000-000000000000';

/** How much of the newest history can be undone. */
export const JOURNAL_MEGABYTES = 512;

export const JOURNAL_TALLY = 'journal';

/** Whoever has looked at the folders can set this tally. While it exists, Deskhand has written to none since. */
export const UNWRITTEN_TALLY = 'unwritten';

export interface Grant {
  folderId: string;
  /** A chat's id, or `ALWAYS`. */
  scope: string;
  writable: boolean;
  updatedAt: number;
}

/** One path going from one version to another. A rename is a creation and a deletion. */
export interface FileChange {
  path: string;
  before: Version;
  after: Version;
  /** On the creation half of a rename: the path that is deleted with it. */
  renamedFrom?: string;
  /** How to show the bytes, when they are neither UTF-8 nor marked by a BOM. */
  encoding?: string;
  /** On one change of a directory's move or removal: the paths that cannot go with it. */
  leaves?: string[];
}

/** A change that can reach a disk. The name that starts its path only says what the folder was called. */
export interface FolderChange extends FileChange {
  folderId: string;
  /** On a deletion that was drafted in format 1: a directory above the file, which goes too once it is empty. */
  prune?: string;
}

/** The message that a change was made for. */
export interface Cause {
  /** Null where no message started the work, as in a scheduled script. */
  turnId: string | null;
  /** When that message entered the chat. Rewinding to a message takes back all that was asked from then on. */
  askedAt: number;
}

/** One write to a drafted path. */
export interface Stroke extends Cause, Pick<FileChange, 'after' | 'renamedFrom' | 'leaves'> {}

/**
 * How a path came to be as a chat's draft has it, oldest stroke first. It outlasts the draft's row when the
 * strokes cancel each other out, so that rewinding the later one brings the earlier one back.
 */
export interface Trail extends Pick<FolderChange, 'path' | 'folderId' | 'before' | 'encoding' | 'prune'> {
  chatId: string;
  strokes: Stroke[];
  updatedAt: number;
}

/** A chat's copy of a path. `before` is what the disk held when the copy was made. */
export interface DraftFile extends FolderChange {
  chatId: string;
  /** Set when applying found an edit on disk that collides with this one. */
  conflict?: { disk: Version };
  updatedAt: number;
}

/** What the user took out of a draft with one act, kept so that it can be brought back. */
export interface Discard {
  id: string;
  chatId: string;
  kind: 'files' | 'hunk' | 'rewind';
  /** Each starts from the version that the discard left. */
  trails: Trail[];
  updatedAt: number;
}

/** The user's remark on a line of the draft, until it is sent to the agent. */
export interface LineComment {
  id: string;
  chatId: string;
  path: string;
  side: 'old' | 'new';
  line: number;
  quote: string;
  text: string;
  updatedAt: number;
}

export interface JournalFile extends FolderChange {
  /** The date that the disk gave the written file. It tells this copy of a project from every other. */
  writtenAt?: number;
  /** Until it is written: the strokes that take the place of the draft's, which then ended in `instead`. */
  rest?: { strokes: Stroke[]; instead: Version };
}

export type FolderPath = Pick<FolderChange, 'folderId' | 'path'>;

/** One turn's share of what reaches the disk together. */
export interface Share {
  turnId: string;
  askedAt: number;
  files: JournalFile[];
  /** On an undo or a redo: the change sets that it takes back, by `lineageOf`. */
  reverts?: string[];
  /** Their paths that it left as they were. */
  kept?: FolderPath[];
  /** Their paths that needed no write, since something else had taken them back. */
  unchanged?: FolderPath[];
}

/**
 * Changes on their way to the disk, stored before the first write so that a crash can finish them. Once they
 * are there, each share is a change set of its own, and lists only what was really written.
 */
export interface ChangeSet extends Share {
  id: string;
  /** Never a sub-agent's chat: its changes are listed, and undone, with the turn that it worked for. */
  chatId: string;
  /** One call's changes, files of a reviewed draft, the user's own edit, or an undo or redo. */
  origin: 'call' | 'draft' | 'user' | 'revert' | 'redo';
  state: 'applying' | 'applied';
  shares?: Share[];
  /** On all shares but the first: the id of the first, and the place after it. */
  partOf?: { id: string; index: number };
  /** In a fork: the change set that this is a copy of. */
  original?: string;
  /** On an undo or a redo: the folders that it worked on. It says nothing of their other copies. */
  copies?: string[];
  /** Directories that were to go, and stay because they hold something else. */
  left?: string[];
  /** Why some files were not written. */
  failure?: Failure;
  /** The bytes of both versions of its files. */
  size?: number;
  /** Its contents have made room for newer ones, so it can be neither undone nor redone. */
  expired?: boolean;
  /** It came from a backup, which anyone can have written, so its undo is shown before it is made. */
  imported?: true;
  createdAt: number;
  updatedAt: number;
}

/** The version of a file that a chat's model last read or wrote. */
export interface SeenFile {
  chatId: string;
  path: string;
  version: Version;
  /** Only a command has touched it, so the model need not hear of its deletion. */
  byCommand?: boolean;
  /** When the model learned this version. */
  at: number;
  /** What it knew before, oldest first, for a chat that goes back to an earlier message. */
  earlier: { version: Version; at: number }[];
}

/** The sample project's folder. Further copies get a number. */
export const SAMPLE_NAME = 'sample-shop';

/** The trigram filters of one directory's files, which lie in `trigrams` one after the other. */
export interface StoredFilters {
  folderId: string;
  /** Within the folder: empty, or starting with a slash. */
  directory: string;
  /** Names the secrets that were known when they were made. */
  basis: string;
  files: {
    name: string;
    size: number;
    modifiedAt: number;
    words: number;
    isPlain?: boolean;
    isNotUtf8?: boolean;
  }[];
  trigrams: Uint32Array;
}
