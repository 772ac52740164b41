import { DeskhandError, fromFailure } from '@/base/errors';
import { currentCause } from '@/core/chat/family';
import type { Ask } from '@/core/chat/records';
import { ApprovalNeeded } from '@/core/operations/approval';
import { keep, storeContents, type Contents } from '@/core/workspace/blobs';
import { draftOf } from '@/core/workspace/draft/drafts';
import { applyChanges } from '@/core/workspace/journal/journal';
import type { FileChange } from '@/core/workspace/records';
import type { GitEffect, GitResult } from '@/features/git/contract';
import { gitError } from '@/features/git/engine/errors';
import { contentOf, type Difference } from '@/features/git/engine/history';
import { isHidden, lines, pathOf, type Printed, type Repository } from '@/features/git/engine/repository';
import { atomically } from '@/store/db';
import { writeFiles } from './files';
import { settleIndex } from './indexes';
import { assertMovable, describeMoves, fingerprintOf, movedBy, refsBefore, timeless } from './moves';
import { keepWritable, publish } from './publish';

/** A command that moves no ref can still write these, which nothing depends on. */
const INCIDENTAL = /^(logs\/(?!refs\/stash)|refs\/|HEAD$|ORIG_HEAD$)/;

/** Whether the command has to write to `.git`, and so to ask. */
export async function isLasting(repository: Repository): Promise<boolean> {
  const { files } = repository;
  await keepWritable(repository);
  if ([...files.written.keys()].some((name) => !INCIDENTAL.test(name))) return true;
  return (await movedBy(repository)).length > 0;
}

export async function assertWritable({ workspace, root, disk }: Repository): Promise<void> {
  workspace.assertWritable(root);
  await disk.assertWritable();
}

/** The diffs that a card shows, whose contents it stores. */
export async function changesFor(repository: Repository, differences: Difference[]): Promise<FileChange[]> {
  const contents: Contents = new Map();
  const changes: FileChange[] = [];
  for (const { name, ...sides } of differences.filter((one) => !isHidden(repository, one.name))) {
    const [before = null, after = null] = await Promise.all(
      [sides.before, sides.after].map(async (side) =>
        keep(contents, side ? new Uint8Array(await contentOf(repository, side)) : null),
      ),
    );
    changes.push({ path: pathOf(repository, name), before, after });
  }
  await storeContents(repository.context.db, contents);
  return changes;
}

async function undoneOnFailure<T>({ workspace }: Repository, work: () => Promise<T>): Promise<T> {
  const goBack = workspace.checkpoint();
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof ApprovalNeeded)) goBack();
    throw error;
  }
}

/** For a command that changes only the stage and working files. Both are stored with the call's result. */
export async function settleInDraft(repository: Repository, result: Printed): Promise<GitResult> {
  const { staging, checkout, session, workspace, root } = repository;
  if (staging.size + checkout.size === 0) return { ...result, changed: [] };
  workspace.assertWritable(root);
  return undoneOnFailure(repository, async () => {
    const { sizes, paths, warnings } = await writeFiles(
      repository,
      repository.context.caller.kind !== 'agent',
    );
    session.stage = await settleIndex(repository, sizes);
    return { ...result, stderr: result.stderr + lines(warnings), changed: paths };
  });
}

/** Null if the user has approved exactly this, and nothing before it in the call is still open. */
export function questionFor({ context, session }: Repository, ask: Ask): ApprovalNeeded | null {
  try {
    context.confirm(ask);
  } catch (error) {
    if (!(error instanceof ApprovalNeeded)) throw error;
    return error;
  }
  return session.isRehearsal ? new ApprovalNeeded(ask.name, ask) : null;
}

/** Lets the call's later commands see what this one would do, so that one card can ask about them all. */
export function rehearse({ session, files }: Repository, question: ApprovalNeeded, result: GitResult): never {
  session.isRehearsal = true;
  for (const [name, bytes] of files.written) session.rehearsed.set(name, bytes);
  question.rehearsed = result;
  throw question;
}

export interface Asking {
  /** The operation. */
  name: string;
  command: string;
  /** The user's policy lets it through. */
  isAllowed?: boolean;
}

/**
 * For a command that writes to `.git`. It asks, and then writes the working files through the journal together with
 * the refs, so that the two never disagree. Whatever the call has written so far goes with them.
 */
export async function settleOnDisk(
  repository: Repository,
  printed: Printed,
  asking: Asking,
): Promise<GitResult> {
  const { context, workspace, session, refs, chatId, commit } = repository;
  await assertWritable(repository);
  const moved = await movedBy(repository);
  await assertMovable(repository, moved);
  return undoneOnFailure(repository, async () => {
    const { sizes, paths, warnings } = await writeFiles(repository, true);
    const inCommit = new Set(
      commit?.isOfDraft ? [] : commit?.differences.map(({ name }) => pathOf(repository, name)),
    );
    const writes =
      paths.length > 0 || workspace.changes.some(({ path }) => inCommit.has(path)) ? workspace.changes : [];
    const touched = new Set([...paths, ...writes.map(({ path }) => path)]);
    const drafted = (await draftOf(context.db, chatId)).find(({ path }) => touched.has(path));
    if (drafted)
      throw gitError(
        `${workspace.show(drafted.path)} has changes that are not on the disk yet. The user has to apply or discard them first.`,
      );
    const stage = await settleIndex(repository, sizes, [
      await refsBefore(repository).resolve('HEAD'),
      await refs.resolve('HEAD'),
    ]);

    const changes = await changesFor(repository, commit?.differences ?? []);
    const shown = new Map(changes.map(({ path, after }) => [path, after]));
    const input: GitEffect = {
      command: asking.command,
      moves: await describeMoves(repository, moved),
      commit: commit && {
        message: commit.message.trimEnd(),
        author: `${commit.author.name} <${commit.author.email}>`,
      },
      writes: writes.filter(({ path, after }) => shown.get(path) !== after),
      appliesCommitted: writes.some(({ path, after }) => shown.get(path) === after),
      fingerprint: await fingerprintOf(
        moved.map(({ from, to }) => [from, to].map((oid) => oid && timeless(repository, oid))),
      ),
    };
    const result = { ...printed, stderr: printed.stderr + lines(warnings), changed: paths, isLasting: true };
    if (writes.length > 0) await workspace.storeContents();
    const question =
      asking.isAllowed && !session.isRehearsal
        ? null
        : questionFor(repository, { name: asking.name, input, changes });
    if (question) {
      if (writes.length > 0) workspace.take();
      session.stage = stage;
      rehearse(repository, question, result);
    }

    await publish(repository, async () => {
      if (writes.length === 0) return;
      const { turnId, askedAt } = await currentCause(context.db, chatId, context.now());
      const set = {
        id: context.newId(),
        chatId,
        turnId: turnId ?? context.callId,
        askedAt,
        origin: 'call',
        files: writes,
      } as const;
      const { files, failure } = await applyChanges(context, () => set);
      if (failure && files.length === 0) throw fromFailure(failure);
      if (failure)
        throw new DeskhandError(
          'outcome_unknown',
          `${failure.message} Only some files were written, and no ref has moved.`,
        );
    });
    session.stage = stage;
    await atomically(context.db, async () => {
      await session.save();
      if (writes.length > 0) await workspace.seen.commit();
    });
    if (writes.length > 0) workspace.take();
    return result;
  });
}
