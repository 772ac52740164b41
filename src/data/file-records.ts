import type { Failure } from './errors';

export type Bytes = Uint8Array<ArrayBuffer>;

/** The SHA-256 of a file's bytes, and their key in `blobs`. Null means that the file is absent. */
export type Version = string | null;

export interface StoredBlob {
  hash: string;
  bytes: Bytes;
  /** Set if `bytes` came from a backup or mirror with placeholders for their secrets: the salt of those. */
  coveredWith?: string;
}

/** A directory that Deskhand knows. Only a grant gives access to it. */
export interface Folder {
  id: string;
  /** Unique. The folder is mounted at `/<name>`, and stored paths start with it. */
  name: string;
  /** Null for a folder in the browser's own storage. */
  handle: FileSystemDirectoryHandle | null;
  updatedAt: number;
}

export const ALWAYS = 'always';

/** Stands for a chat's id where the user works on files by hand: every granted folder, and no draft. */
export const OWN_FILES = '00000000-0000-0000-0000-000000000000';

/** How much of the newest history can be undone. */
export const JOURNAL_MEGABYTES = 512;

export interface Grant {
  folderId: string;
  /** A chat's id, or `ALWAYS`. */
  scope: string;
  writable: boolean;
  updatedAt: number;
}

/** One file going from one version to another. A rename is a creation and a deletion. */
export interface FileChange {
  path: string;
  before: Version;
  after: Version;
  /** On the creation half of a rename: the path that is deleted with it. */
  renamedFrom?: string;
  /** On a deletion: a directory above the file, removed too if nothing is left in it. */
  prune?: string;
  /** How to show the bytes, when they are neither UTF-8 nor marked by a BOM. */
  encoding?: string;
}

/** A chat's copy of a file. `before` is what the disk held when the copy was made. */
export interface DraftFile extends FileChange {
  chatId: string;
  /** Set when applying found an edit on disk that collides with this one. */
  conflict?: { disk: Version };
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

export interface JournalFile extends FileChange {
  /** The topmost directory that writing this file had to create. */
  createdDirectory?: string;
}

/** Changes that reached the disk together. Stored before the first write, so that a crash can finish them. */
export interface ChangeSet {
  id: string;
  /** Never a sub-agent's chat: its changes are listed, and undone, with the turn that it worked for. */
  chatId: string;
  turnId: string;
  /** One call's changes, files of a reviewed draft, the user's own edit, or an undo or redo. */
  origin: 'call' | 'draft' | 'user' | 'revert' | 'redo';
  state: 'applying' | 'applied' | 'undone';
  /** Once applied, only the files that were really written. */
  files: JournalFile[];
  /** Why the others were not. */
  failure?: Failure;
  /** On an undo or a redo: the change sets that it takes back. */
  reverts?: string[];
  /** The bytes of both versions of its files. */
  size?: number;
  /** Its contents have made room for newer ones, so it can be neither undone nor redone. */
  expired?: boolean;
  createdAt: number;
  updatedAt: number;
}

/** The version of a file that a chat's model last read or wrote. */
export interface SeenFile {
  chatId: string;
  path: string;
  version: Version;
}

/** The sample project's folder. Further copies get a number. */
export const SAMPLE_NAME = 'sample-shop';
