import { z } from 'zod';
import { DeskhandError, fromFailure } from '@/base/errors';
import { ancestorsOf } from '@/base/paths';
import { chatInput, fileChangeInput } from '@/core/operations/inputs';
import { defineUserOperation, type Context } from '@/core/operations/operation';
import { storeContents } from '@/core/workspace/blobs';
import { rewrittenAmong } from '@/core/workspace/draft/items';
import { recogniseAll } from '@/core/workspace/journal/disks';
import { applyChanges, type Application } from '@/core/workspace/journal/journal';
import { inOrder, standingOf, type Fate, type Standing } from '@/core/workspace/journal/standing';
import { planUndo, type Target } from '@/core/workspace/journal/undo';
import type { ChangeSet, FileChange } from '@/core/workspace/records';
import { sameChange } from './shown';

/** Carries what the user has to see out of the journal's lock, in which the undo is planned. */
class NeedsLook extends Error {
  constructor(readonly files: Pick<Outcome, 'conflicts' | 'unseen'>) {
    super('The user has to look at the undo first.');
  }
}

const request = chatInput.extend({
  turn_id: z.string().optional(),
  since: z.number().optional().describe('Take back all that was asked for from this time on'),
  keep: z.array(z.string()).default([]).describe('Paths of conflicts to leave as they are'),
  overwrite: z.array(fileChangeInput).default([]).describe('Conflicts, as returned, to restore anyway'),
  seen: z.array(fileChangeInput).default([]).describe('The unseen changes, as returned, to go ahead with'),
});
type Request = z.output<typeof request>;

interface Outcome {
  conflicts: FileChange[];
  /** All that would be written, if the history came from a backup and the user has not been shown that yet. */
  unseen: FileChange[];
  /** Paths that stay as they are, since something that came later is in them or in their way. */
  stayed: string[];
  /** Renamed files that the browser had to write anew, without their permissions. */
  rewritten: string[];
}

function withFate(standing: Standing, sets: ChangeSet[], ...fates: Fate[]): Target[] {
  return sets
    .map((set) => ({
      set,
      files: set.files
        .filter((file) => fates.includes(standing.fateOf(set, file)))
        .map((file) => ({ ...file, halfway: standing.halfwayOf(set, file) })),
    }))
    .filter(({ files }) => files.length > 0);
}

function toUndo(standing: Standing, { turn_id: wanted, since }: Request): Target[] {
  const made = standing.sets.filter(({ reverts }) => !reverts);
  const turnId = wanted ?? withFate(standing, made, 'standing', 'elsewhere').at(-1)?.set.turnId;
  const isPicked = (set: ChangeSet): boolean => (since ? set.askedAt >= since : set.turnId === turnId);
  const picked = withFate(standing, made.filter(isPicked), 'standing', 'elsewhere', 'stays', 'unchanged');
  // A directory that an earlier undo had to leave goes with the last thing in it.
  const above = new Set(picked.flatMap(({ files }) => files.flatMap(({ path }) => ancestorsOf(path))));
  const leftOver = withFate(
    standing,
    made.filter((set) => !isPicked(set)),
    'stays',
  )
    .map(({ set, files }) => ({
      set,
      files: files.filter(({ path, before }) => before === null && above.has(path)),
    }))
    .filter(({ files }) => files.length > 0);
  const all = [...picked, ...leftOver, ...picked.flatMap(({ set }) => madeByRedos(standing, set))];
  return all.sort((a, b) => inOrder(a.set, b.set));
}

/** The directories that redos had to make for a change set's files, since another turn's had gone. */
function madeByRedos(standing: Standing, made: ChangeSet): Target[] {
  return standing.undosOf(made).flatMap((undo) =>
    withFate(standing, standing.undosOf(undo), 'standing', 'stays')
      .map(({ set, files }) => ({
        set,
        files: files.filter(
          ({ path }) =>
            !undo.files.some((file) => file.path === path) ||
            (!set.failure && set.kept?.some((file) => file.path === path)),
        ),
      }))
      .filter(({ files }) => files.length > 0),
  );
}

/** A redo takes back one undo: the newest that still holds, or that turn's share of it. */
function toRedo(standing: Standing, { turn_id: turnId, since }: Request): Target[] {
  const made = standing.sets.filter(
    (set) => !set.reverts && (since ? set.askedAt >= since : !turnId || set.turnId === turnId),
  );
  const undos = new Set(made.flatMap((set) => standing.undosOf(set)));
  const inThisCopy = (...fates: Fate[]): Target[] =>
    withFate(
      standing,
      standing.sets.filter((set) => undos.has(set)),
      ...fates,
    )
      .map(({ set, files }) => ({ set, files: files.filter((file) => standing.counts(set, file)) }))
      .filter(({ files }) => files.length > 0);
  // What is blocked comes last, or it would keep every earlier undo from being redone.
  const free = inThisCopy('standing');
  const holding = (free.length > 0 ? free : inThisCopy('stays')).map(({ set }) => set);
  const actOf = (set?: ChangeSet): string | undefined => set && (set.partOf?.id ?? set.original ?? set.id);
  // An undo that an error cut short counts as one with the undo that finished it.
  const isEarlier = (set: ChangeSet): boolean =>
    !since && !set.failure && actOf(set) !== actOf(holding.at(-1));
  const acts = new Set(holding.slice(holding.findLastIndex(isEarlier) + 1).map(actOf));
  // A directory that an earlier redo had to leave is tried again with the rest of its undo.
  return inThisCopy('standing', 'stays').filter(({ set }) => acts.has(actOf(set)));
}

/** A redo takes back an undo, in the same way that an undo takes back a turn. */
async function takeBack(origin: 'revert' | 'redo', input: Request, context: Context): Promise<Outcome> {
  const { chat_id: chatId, keep, overwrite, seen } = input;
  const { db } = context;
  const pick = async (): Promise<Target[]> =>
    (origin === 'redo' ? toRedo : toUndo)(await standingOf(db, chatId), input);
  let blocked: string[] = [];

  async function plan(): Promise<Application> {
    await recogniseAll(
      context,
      chatId,
      (await pick()).flatMap(({ files }) => files),
    );
    const targets = await pick();
    const newest = targets.at(-1)?.set;
    if (!newest) {
      throw origin === 'redo'
        ? new DeskhandError('nothing_to_redo', 'There is nothing to redo.')
        : new DeskhandError('nothing_to_undo', 'There is nothing to undo.');
    }
    const { conflicts, blocked: inTheWay, ...planned } = await planUndo(context, chatId, targets, keep);
    if (conflicts.some((conflict) => !overwrite.some((file) => sameChange(file, conflict)))) {
      // The user needs both sides to decide.
      await storeContents(db, planned.contents);
      throw new NeedsLook({ conflicts, unseen: [] });
    }
    const shown = new Map(seen.map((file) => [file.path, file]));
    const isUnseen = (file: FileChange): boolean =>
      !shown.has(file.path) || !sameChange(shown.get(file.path) ?? file, file);
    if (targets.some(({ set }) => set.imported) && planned.files.some(isUnseen)) {
      await storeContents(db, planned.contents);
      throw new NeedsLook({ conflicts: [], unseen: planned.files });
    }
    blocked = inTheWay;
    return {
      id: context.newId(),
      chatId,
      turnId: newest.turnId,
      askedAt: newest.askedAt,
      origin,
      ...planned,
    };
  }

  try {
    const { files, failure, left = [] } = await applyChanges(context, plan);
    if (failure) throw fromFailure(failure);
    return { conflicts: [], unseen: [], stayed: [...blocked, ...left], rewritten: rewrittenAmong(files) };
  } catch (error) {
    if (error instanceof NeedsLook) return { ...error.files, stayed: [], rewritten: [] };
    throw error;
  }
}

export const undoTurn = defineUserOperation({
  name: 'undo_turn',
  description:
    'Take back what a turn wrote, by default the latest. Later edits are kept. If they collide, nothing is written and the conflicts are returned. For a turn from a backup, the changes are first returned as unseen.',
  input: request,
  risk: 'edit',
  run: (input, context) => takeBack('revert', input, context),
});

export const redoTurn = defineUserOperation({
  name: 'redo_turn',
  description: 'Write again what the latest undo took back. Later edits are kept, as they are by an undo.',
  input: request,
  risk: 'edit',
  run: (input, context) => takeBack('redo', input, context),
});
