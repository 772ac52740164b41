import { createHash } from 'node:crypto';
import { reportOf, Standing } from '@/core/workspace/journal/standing';
import { DIRECTORY, isFile } from '@/core/workspace/records';
import type { Tab } from '../app';
import '../newer-node';
import { endOf } from './draft';
import type { Chat } from './reference';
import { DIR, isText, textOf, type Entry } from './tree';

export type ReadRows = (table: string) => ReturnType<Tab['rows']>;

const sorted = (lines: string[]) => [...new Set(lines)].sort();
/** A change that an undo had to leave still stands. The reference does not model when History stops saying why. */
const plain = (fate: string) => (fate === 'stays' ? 'standing' : fate);
const short = (path: string) => path.replace('/project/', '');

/** The files of the Changes panel, and what History says of each file of each turn. */
export async function screenOf(rows: ReadRows, chatId: string) {
  const [drafts = [], sets = [], folders = [], entries = []] = await Promise.all(
    ['drafts', 'changeSets', 'folders', 'entries'].map(rows),
  );
  const own = sets.filter((set) => set.chatId === chatId);
  const standing = new Standing([...sets.filter(({ reverts }) => reverts), ...own], folders);
  const turns = entries.filter((entry) => entry.chatId === chatId && entry.kind === 'user');
  const holdsFile = ({ before, after }: { before: string | null; after: string | null }) =>
    isFile(before) || isFile(after);
  return {
    changes: sorted(
      drafts
        .filter((file) => file.chatId === chatId && holdsFile(file))
        .map(({ path, before, after }) => `${short(path)}: ${before?.slice(0, 9)} → ${after?.slice(0, 9)}`),
    ),
    history: sorted(
      turns.flatMap(({ id, text }) =>
        reportOf(standing, id).flatMap(({ fate, parts }) =>
          parts.flatMap(({ files }) =>
            files.filter(holdsFile).map(({ path }) => `${text} ${plain(fate)}: ${short(path)}`),
          ),
        ),
      ),
    ),
  };
}

const versionOf = (entry: Entry) =>
  entry && (entry === DIR ? DIRECTORY : createHash('sha256').update(textOf(entry)).digest('hex').slice(0, 9));

export function expectedScreen({ draft, history }: Chat): Awaited<ReturnType<typeof screenOf>> {
  return {
    changes: sorted(
      draft.changes
        .filter(([, drafted]) => isText(drafted.base) || isText(endOf(drafted)))
        .map(([path, drafted]) => `${path}: ${versionOf(drafted.base)} → ${versionOf(endOf(drafted))}`),
    ),
    history: sorted(
      history
        .filter(({ before, after }) => isText(before) || isText(after))
        .map(({ turn, fate, path }) => `Turn ${turn} ${plain(fate)}: ${path}`),
    ),
  };
}
