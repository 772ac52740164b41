import type { Staged, StagedFile } from '@/features/git/contract';
import { gitError } from '@/features/git/engine/errors';
import { compareFiles, compareTrees, filesAt, type Side } from '@/features/git/engine/history';
import type { Repository } from '@/features/git/engine/repository';
import { formatIndex, keyOf } from '@/features/git/engine/store/index-file';
import { entriesOf, stageOf, unfinishedOf } from '@/features/git/engine/tree/stage';
import { workingTreeOf } from '@/features/git/engine/tree/working-tree';

const stagedOf = (side?: Side): Staged[] => (side ? [{ oid: side.oid, mode: side.mode, stage: 0 }] : []);

/** git takes a file of another size for changed, and learns from the size that its line ends were converted. */
async function sizeOf(
  repository: Repository,
  name: string,
  [entry]: Staged[],
  written: Map<string, number>,
): Promise<number> {
  if (!entry || entry.stage > 0) return 0;
  if (written.has(name))
    return repository.checkout.get(name)?.oid === entry.oid ? (written.get(name) ?? 0) : 0;
  const tree = await workingTreeOf(repository);
  const file = (await tree.current(name))?.oid === entry.oid ? await tree.entryAt(name) : undefined;
  return file?.kind === 'file' ? (file.content instanceof Blob ? file.content.size : file.content.length) : 0;
}

/**
 * What the repository's own index has to take over. It follows HEAD wherever the user has staged nothing. While a
 * merge or the like is unfinished it takes everything, so that a terminal can go on from there.
 */
async function changesToOwn(
  repository: Repository,
  [oldHead, newHead]: (string | null)[],
): Promise<Map<string, Staged[]>> {
  const { staging, checkout } = repository;
  const { own, entries, mine } = await stageOf(repository);
  const [was, is] = await Promise.all([unfinishedOf(repository, 'before'), unfinishedOf(repository)]);
  const usersWork = (name: string): Error =>
    gitError(`The user has staged ${name}, which that would change. Nothing was changed.`);
  if (was || is) {
    const files = new Map([...own].flatMap(([name, [entry]]) => (entry ? [[name, entry] as const] : [])));
    const staged = was ? [] : compareFiles(await filesAt(repository, oldHead ?? null), files);
    const lost = staged.find(({ name }) => mine.has(name) || staging.has(name));
    if (lost) throw usersWork(lost.name);
    return new Map(
      [...mine, ...staging.keys()].map((name) => [name, staging.get(name) ?? entries.get(name) ?? []]),
    );
  }
  const committed = new Set(repository.commit?.differences.map(({ name }) => name));
  const changes = new Map<string, Staged[]>();
  for (const { name, before, after } of await compareTrees(repository, [oldHead, newHead])) {
    const isUsers = ![before, after].some((side) => keyOf(stagedOf(side)) === keyOf(own.get(name)));
    if (!isUsers || committed.has(name)) changes.set(name, stagedOf(after));
    else if (checkout.has(name)) throw usersWork(name);
  }
  return changes;
}

/**
 * Parts the index as the command left it into the repository's own, which goes to `files`, and what the chat has
 * staged, which is returned. `heads` are HEAD before and after a command that writes to `.git`.
 */
export async function settleIndex(
  repository: Repository,
  written: Map<string, number>,
  heads?: (string | null)[],
): Promise<Map<string, StagedFile>> {
  const { staging, session, files, chatId, folderId, id, refs } = repository;
  const { own, entries, mine, writtenAt } = await stageOf(repository);
  const changes = heads ? await changesToOwn(repository, heads) : new Map<string, Staged[]>();
  if (changes.size > 0) {
    const all = [...own].flatMap(([name, kept]) => (changes.has(name) ? [] : kept));
    for (const [name, staged] of changes)
      all.push(...entriesOf(name, staged, await sizeOf(repository, name, staged, written)));
    files.write('index', await formatIndex(all, writtenAt));
  }

  const committed = await filesAt(repository, await refs.resolve('HEAD'));
  const stage = new Map<string, StagedFile>();
  for (const name of new Set([...mine, ...staging.keys(), ...changes.keys()])) {
    const staged = (staging.get(name) ?? entries.get(name) ?? []).map(({ oid, mode, stage: side }) => ({
      oid,
      mode,
      stage: side,
    }));
    const over = keyOf(changes.get(name) ?? own.get(name));
    if (keyOf(staged) === over && over === keyOf(stagedOf(committed.get(name)))) continue;
    const earlier = session.stage.get(name);
    const contents = staged.flatMap(({ oid }): StagedFile['contents'] => {
      const made = session.made.get(oid);
      return made ? [[oid, made.content]] : [];
    });
    const isAsBefore = earlier?.over === over && keyOf(earlier.staged) === keyOf(staged);
    stage.set(
      name,
      isAsBefore ? earlier : { chatId, folderId, repository: id, name, staged, over, contents },
    );
  }
  return stage;
}
