import { mountOf } from '@/base/paths';
import { isPacked } from '@/core/documents/formats';
import type { Workspace } from '@/core/workspace/workspace';
import type { FileIndex } from './file-index';
import { batchesOf, sizeOf } from './held-texts';
import { listSources } from './text-search';
import { trigramsOf } from './trigrams';

/** A folder past these is no project, or not only one. It is read when it is searched. */
const MAX_ENTRIES = 150_000;
const MAX_BYTES = 1024 * 1024 * 1024;
/** Larger files are mostly data, and few. */
const MAX_FILE_BYTES = 1024 * 1024;
const DIRECTORIES_AT_ONCE = 8;
const BATCHES_AT_ONCE = 2;

export interface Pace {
  /** Resolves once the user's own work leaves room, and rejects if reading ahead is to end. */
  turn: () => Promise<void>;
  /** How many bytes of text may be held. Files past that keep only their filters. */
  budget: number;
}

/** Runs works in a few lanes, each work after a `turn`. */
function inLanes(count: number, turn: Pace['turn']): <T>(work: () => Promise<T>) => Promise<T> {
  const lanes = Array.from({ length: count }, (): Promise<unknown> => Promise.resolve());
  let next = 0;
  return (work) => {
    const at = next++ % count;
    const done = (lanes[at] ?? Promise.resolve()).then(turn).then(work);
    lanes[at] = done;
    return done;
  };
}

/** Reads the working folder as a search would, so that the first one finds it in memory, and stores its filters. */
export async function readAhead(
  index: FileIndex,
  workspace: Workspace,
  { turn, budget }: Pace,
): Promise<void> {
  const root = workspace.workingDirectory;
  if (!root) return;
  // Nobody waits for this work, so it lets the watch begin. Its listings would not last otherwise.
  await workspace.revision(root);
  const [listedAt, secrets] = [Date.now(), await index.secrets()];
  const directories = inLanes(DIRECTORIES_AT_ONCE, turn);
  let entries = 0;
  const listing = listSources(workspace, { root }, (list) =>
    directories(async () => {
      const listed = await list();
      if ((entries += listed?.length ?? 0) > MAX_ENTRIES)
        throw new Error('The folder is too large to read ahead.');
      return listed;
    }),
  );
  const { sources } = await index.sourcesOf(workspace, listing, secrets);

  let [bytes, unfiltered] = [0, 0];
  const due = sources.filter((source) => {
    if (!(source.content instanceof Blob) || sizeOf(source) > MAX_FILE_BYTES || isPacked(source.path))
      return false;
    const fits = (bytes += sizeOf(source)) <= budget;
    return source.held?.trigrams ? fits : (unfiltered += sizeOf(source)) <= MAX_BYTES;
  });
  const batches = inLanes(BATCHES_AT_ONCE, turn);
  await Promise.all(
    batchesOf(due).map((batch) =>
      batches(async () => {
        const unread = batch.filter((source) => index.refresh(source).held?.text === undefined);
        await index.texts.read(workspace, unread, secrets, budget);
        for (const { held } of batch) if (held?.text !== undefined) held.trigrams ??= trigramsOf(held.text);
      }),
    ),
  );
  await turn();
  const known = await index.secrets();
  await (await index.filtersOf(workspace, mountOf(root), known))?.save(sources, listedAt, known);
}
