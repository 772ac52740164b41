import type { Bytes, DirectoryEntry, FileGroups } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import { baseName, childOf, parentOf } from '@/base/paths';
import type { FileSource, Workspace } from '@/core/workspace/workspace';
import { filterByGlob } from './glob';
import { walkFiles } from './walk';

export interface FileQuery {
  /** A resolved path. */
  root: string;
  glob?: string;
  includeIgnored?: boolean;
  /** Hidden files are named too, so that they can be counted. */
  withHidden?: boolean;
}

export interface TextQuery extends FileQuery {
  pattern: string;
  ignoreCase: boolean;
  /** Matches past this many are counted and not returned. */
  limit: number;
  /** The call whose card shows the progress. */
  callId?: string;
  /** Asks for `paths`. */
  withPaths?: boolean;
  /** Asks for this many lines `before` and `after` each match. */
  context?: number;
}

export interface TextMatches {
  matches: { path: string; line: number; text: string; before?: string[]; after?: string[] }[];
  total: number;
  files: number;
  /** Every file with a match, if they were asked for. */
  paths: string[];
  /** Files that were too large or could not be read. */
  skipped: string[];
  /** Files in another encoding, of which only the ASCII text could be searched. */
  notUtf8: string[];
  /** PDF and Office files, whose text is packed. */
  documents: string[];
  /** How many were not searched because they are hidden. */
  hidden: number;
}

/** Files, and the regular expression that a command is about to try on them. */
export interface Narrowing {
  files: FileGroups;
  source: string;
  flags: string;
}

/** Runs a chat's queries where a runaway pattern can be ended: in the search worker. */
export interface Searcher {
  findFiles: (chatId: string, query: FileQuery, signal: AbortSignal) => Promise<string[]>;
  findText: (chatId: string, query: TextQuery, signal: AbortSignal) => Promise<TextMatches>;
  /** The files that may match. Null if only reading each of them can tell. */
  narrow: (chatId: string, query: Narrowing, signal: AbortSignal) => Promise<string[] | null>;
  /** Starts to read the chat's working folder in the background. */
  readAhead: (chatId: string) => void;
  /** Reading ahead waits, in every tab, until this work has ended. */
  giveWayTo: (work: Promise<unknown>) => void;
}

/** A workspace as its disks remember it, hidden entries included. Ask for its `revision` first. */
export function recalledFiles(
  workspace: Workspace,
  onFile?: (path: string, content: Blob | Bytes) => void,
): FileSource {
  return {
    stat: (path) => workspace.statTrue(path),
    async read(path) {
      // So that a change to a .gitignore above the root starts a new revision.
      await workspace.openTrue(parentOf(path), { recalled: true });
      return workspace.readTrue(path);
    },
    async list(directory) {
      const hidden: DirectoryEntry[] = [];
      const onHidden = (path: string): void => void hidden.push({ name: baseName(path), kind: 'file' });
      const entries = await workspace.openTrue(directory, { recalled: true, onHidden });
      for (const entry of entries ?? [])
        if (entry.kind === 'file') onFile?.(childOf(directory, entry.name), entry.content);
      return entries && [...entries, ...hidden];
    },
  };
}

export async function findInWorkspace(workspace: Workspace, query: FileQuery): Promise<string[]> {
  if (!query.withHidden) return findFiles(workspace, query);
  await workspace.revision(query.root, { isUrgent: true });
  return findFiles(recalledFiles(workspace), query);
}

export async function findFiles(
  workspace: FileSource,
  { root, glob, includeIgnored }: FileQuery,
): Promise<string[]> {
  if ((await workspace.stat(root))?.kind === 'file') return [root];
  const files = await walkFiles(workspace, root, { includeIgnored });
  return glob ? filterByGlob(files, root, glob) : files;
}

export function compilePattern({ pattern, ignoreCase }: Pick<TextQuery, 'pattern' | 'ignoreCase'>): RegExp {
  const inlineFlag = pattern.startsWith('(?i)');
  // Unicode mode refuses harmless escapes such as \-, so it is on only where the pattern needs it.
  const flags = (ignoreCase || inlineFlag ? 'i' : '') + (/\\[pPu]\{/.test(pattern) ? 'u' : '');
  try {
    return new RegExp(inlineFlag ? pattern.slice(4) : pattern, flags);
  } catch (error) {
    const cause = (error as SyntaxError).message;
    throw new DeskhandError('bad_pattern', `${cause}. Escape characters such as ( [ . with a backslash.`, {
      cause,
    });
  }
}
