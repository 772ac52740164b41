import type { Table } from 'dexie';
import { z } from 'zod';
import { isInGitDirectory } from '@/core/workspace/guards';
import { versionShape } from '@/core/workspace/tables';
import { isBuiltInSecret } from '@/core/workspace/veil/names';
import { edits, text } from '@/store/shapes';
import { defineTable } from '@/store/table';
import type { FolderCopy, SettledFolder } from './contract';
import { joinFiles } from './join-files';

declare module '@/store/db' {
  interface Db {
    folderCopies: Table<FolderCopy, string>;
    settledFolders: Table<SettledFolder, string>;
  }
}

const isBelowRoot = (path: string): boolean => path.split('/').every((name) => !/^\.{0,2}$|\\/.test(name));

/** Each path at which `copy` differs from `own`, after a sign for what would become of it. */
function differences(copy: FolderCopy, own: FolderCopy | undefined): string[] {
  const [before, after] = [own, copy].map(
    (one) => new Map(one?.files.map(({ path, version }) => [path, version])),
  );
  const paths = new Set([...copy.files, ...(own?.files ?? [])].map(({ path }) => path));
  return [...paths]
    .filter((path) => before?.get(path) !== after?.get(path))
    .sort()
    .map((path) => `${!before?.has(path) ? '+' : after?.has(path) ? '~' : '-'} ${path}`);
}

const folderCopies = defineTable('folderCopies', {
  indexes: 'id',
  erasedWith: { id: 'folders' },
  erasure: { final: true },
  namesBlobs: true,
  copies: {
    shape: z.object({
      // It names the folder's directory in the browser's storage.
      id: z.uuid(),
      name: text.refine((name) => !isBuiltInSecret(name) && !isInGitDirectory(name)),
      files: z.array(z.object({ path: text.refine(isBelowRoot), version: versionShape.unwrap(), edits })),
      edits,
    }),
    merge: (later, earlier) => [{ ...later, files: joinFiles(later, earlier) }],
    fromBackup: {
      // A new folder is of no effect until it is granted.
      disarm: (copy, own) => (own && differences(copy, own).length > 0 ? null : copy),
      describe: (copy, own) => ({
        effect: 'writes',
        title: copy.name,
        text: differences(copy, own).join('\n'),
      }),
    },
    isLarge: true,
  },
  fork: 'skip',
});

// It outlasts an erasure by another device, to show that the folder's files are still to be removed here.
const settledFolders = defineTable('settledFolders', {
  indexes: 'id',
  erasedWith: { id: 'folders' },
  erasure: 'plain',
  copies: 'local',
  fork: 'skip',
});

export const folderTables = [folderCopies, settledFolders];
