import { ancestorsOf } from '@/base/paths';
import { totalSizeOf } from '@/core/workspace/blobs';
import { DIRECTORY, isFile, type ChangeSet, type JournalFile, type Share } from '@/core/workspace/records';
import type { Db } from '@/store/db';

/** Gives each directory that the check added to the first share that needs it. */
function withImplied(shares: Share[], planned: JournalFile[]): Share[] {
  const listed = new Set(shares.flatMap(({ files }) => files.map(({ path }) => path)));
  const implied = new Map(planned.filter(({ path }) => !listed.has(path)).map((file) => [file.path, file]));
  return shares.map((share) => {
    const files = [...share.files];
    for (const { path, after } of share.files) {
      for (const parent of ancestorsOf(path)) {
        const directory = implied.get(parent);
        if (directory && (directory.after === DIRECTORY) === (after !== null) && implied.delete(parent))
          files.push(directory);
      }
    }
    return { ...share, files };
  });
}

/** Each share with only what happened to its paths. `done` is what was written of `planned`. */
export function sharesAsDone(shares: Share[], planned: JournalFile[], done: JournalFile[]): Share[] {
  const wanted = new Map(planned.map((file) => [file.path, file]));
  const written = new Map(done.map((file) => [file.path, file]));
  const all = withImplied(shares, planned);
  const history = Map.groupBy(
    all.flatMap(({ files }) => files),
    ({ path }) => path,
  );
  const renamedTo = new Map(planned.map(({ renamedFrom, path }) => [renamedFrom, path]));
  const isWhole = (path: string): boolean => written.get(path)?.after === wanted.get(path)?.after;
  const isAllWhole = planned.every(({ path, before }) => isWhole(path) || before === DIRECTORY);

  return all.map((share) => {
    const kept = [...(share.kept ?? [])];
    const files = share.files.flatMap(
      ({ rest: _rest, prune: _prune, leaves: _leaves, ...file }): JournalFile[] => {
        const { path } = file;
        const own = history.get(path) ?? [];
        const { folderId = file.folderId, writtenAt, after } = written.get(path) ?? {};
        const isLast = own.at(-1)?.after === file.after;
        // Its shares cancel each other out. Undoing one of them needs the version in between.
        const onlyPasses =
          own[0]?.before === own.at(-1)?.after && (isAllWhole || isWhole(renamedTo.get(path) ?? path));
        if (wanted.has(path) ? isWhole(path) : onlyPasses)
          return [{ ...file, folderId, writtenAt: isLast ? writtenAt : undefined }];
        if (share.reverts) kept.push({ path, folderId });
        return after !== undefined && own[0]?.before === file.before ? [{ ...file, folderId, after }] : [];
      },
    );
    return { ...share, files, kept: kept.length > 0 ? kept : undefined };
  });
}

/** One change set for each share that did something. The first keeps the id. */
export function setsOf(
  { shares: _shares, failure, left, ...whole }: ChangeSet,
  shares: Share[],
): ChangeSet[] {
  const told = shares.filter(({ files, reverts }) => files.length > 0 || reverts);
  const [first = { ...whole, files: [] }, ...others] = told;
  return [
    { ...whole, ...first, failure, left },
    ...others.map((share, index) => ({
      ...whole,
      ...share,
      // A turn's failure is shown once. Every share of an undo has to say why it kept its paths.
      failure: share.reverts && failure,
      id: `${whole.id}/${index + 1}`,
      partOf: { id: whole.id, index: index + 1 },
    })),
  ];
}

/** The change set of this id, with the others that reached the disk together with it. */
export function partsOf(db: Db, id: string): Promise<ChangeSet[]> {
  return db.changeSets.where('id').between(id, `${id}/\uffff`).toArray();
}

/** The bytes of both versions of these files. */
export function sizeOf(db: Db, files: JournalFile[]): Promise<number> {
  return totalSizeOf(db, files.flatMap(({ before, after }) => [before, after]).filter(isFile));
}

/** What several changes of each path, oldest first, come to. */
export function netOf(files: JournalFile[]): JournalFile[] {
  const net = new Map<string, JournalFile>();
  for (const file of files) {
    const earlier = net.get(file.path);
    const source = net.get(file.renamedFrom ?? '');
    const renamedFrom =
      (source?.before === null && source.renamedFrom) || file.renamedFrom || earlier?.renamedFrom;
    net.set(file.path, { ...earlier, ...file, before: (earlier ?? file).before, renamedFrom });
  }
  return [...net.values()].filter(({ before, after }) => before !== after);
}
