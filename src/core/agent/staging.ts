import { DeskhandError, found, needs, toFailure } from '@/base/errors';
import { currentCause, openCallsOnDraft, rootChatId } from '@/core/chat/family';
import type { Call, CallState, Mode, ToolResult } from '@/core/chat/records';
import { openCalls } from '@/core/chat/transcript';
import { requestOf } from '@/core/operations/call-request';
import type { Runtime } from '@/core/operations/operation';
import { denied } from '@/core/operations/policy';
import { readSettings } from '@/core/operations/settings';
import { draftMoved, draftOf, removeFromDraft, trailOf } from '@/core/workspace/draft/drafts';
import { changeOf, endOf, sharesOf } from '@/core/workspace/draft/strokes';
import { buildsOn, together } from '@/core/workspace/draft/together';
import { isSensitive } from '@/core/workspace/guards';
import { recogniseAll } from '@/core/workspace/journal/disks';
import { applyChanges, type Applied } from '@/core/workspace/journal/journal';
import { describeLeft, describeRewritten, namesOf } from '@/core/workspace/journal/notes';
import { isFile, type FileChange, type FolderChange, type Trail } from '@/core/workspace/records';
import { atomically } from '@/store/db';
import type { Store } from '@/store/store';
import { decisionOn, failed, rejected, setState, type Done } from './call-state';

export type StagedCall = Call & { state: Extract<CallState, { status: 'staged' }> };

export function isStaged(call: Call): call is StagedCall {
  return call.state.status === 'staged';
}

export function stagedPaths(calls: Call[]): Set<string> {
  return new Set(calls.filter(isStaged).flatMap(({ state }) => state.changes.map(({ path }) => path)));
}

/** Two agents never wait on one file, since rejecting the first change would have to undo the second. */
function assertFree(others: StagedCall[], changes: FileChange[]): void {
  for (const { state } of others) {
    const path = changes.find(buildsOn(state.changes))?.path;
    if (path === undefined) continue;
    if (!state.ask) throw draftMoved(path);
    throw new DeskhandError(
      'file_busy',
      `Another change to ${path} waits for the user, so nothing was changed. Do other work, or report this.`,
      { path },
    );
  }
}

/** The draft may hold unapplied work that `changes` rest on. Approving would write it too, so it is shown too. */
async function proposalFor(
  { db, now }: Store,
  call: Call,
  changes: FolderChange[],
  shownElsewhere: Set<string>,
): Promise<Pick<StagedCall['state'], 'proposal' | 'shares'>> {
  const chatId = await rootChatId(db, call.chatId);
  const cause = await currentCause(db, chatId, now());
  const own = new Map(changes.map((change) => [change.path, change]));
  // Most calls change files that exist, and then no other row of the draft can matter.
  const isPlain = changes.every(({ before, after }) => isFile(before) && isFile(after));
  const drafted = isPlain ? [] : together(await draftOf(db, chatId), changes, 'apply');
  const earlier = drafted.filter(({ path }) => !own.has(path) && !shownElsewhere.has(path));
  const trails: Trail[] = [];
  for (const change of [...changes, ...earlier]) {
    const trail = shownElsewhere.has(change.path) ? undefined : await trailOf(db, chatId, change.path);
    const { after, renamedFrom, leaves } = change;
    trails.push(
      trail ?? { ...change, chatId, strokes: [{ ...cause, after, renamedFrom, leaves }], updatedAt: 0 },
    );
  }
  const byPath = new Map(trails.map((trail) => [trail.path, trail]));
  const proposal: FolderChange[] = [];
  for (const trail of trails)
    if (endOf(trail) !== trail.before) proposal.push(changeOf(trail, (path) => byPath.get(path)));
  const hasEarlierTurns = trails.some(({ strokes }) =>
    strokes.some(({ askedAt }) => askedAt !== cause.askedAt),
  );
  if (!hasEarlierTurns) return { proposal };
  return { proposal, shares: sharesOf(trails, { ...cause, turnId: cause.turnId ?? call.id }) };
}

/** Records a call whose `changes` have just entered the draft, in the same transaction. */
export async function stage(
  store: Store,
  call: Call,
  result: ToolResult,
  changes: FolderChange[],
): Promise<void> {
  const staged = (await openCallsOnDraft(store.db, call.chatId)).filter(isStaged);
  assertFree(
    staged.filter(({ chatId }) => chatId !== call.chatId),
    changes,
  );
  const proposed = await proposalFor(store, call, changes, stagedPaths(staged));
  await setState(store, call, { status: 'staged', result, changes, ...proposed, ask: false });
}

/** Ends a call, and takes its unwritten changes out of the draft. Later calls that built on them run again. */
export async function withdraw(store: Store, call: StagedCall, done: Done): Promise<void> {
  await atomically(store.db, async () => {
    const written = new Map(
      done.outcome === 'failed' ? done.changes?.map(({ path, after }) => [path, after]) : [],
    );
    // A change that got half-way is taken back to where it got.
    const changes = call.state.changes
      .map((change) => ({
        ...change,
        before: written.has(change.path) ? (written.get(change.path) ?? null) : change.before,
      }))
      .filter(({ before, after }) => before !== after);
    const affected = [...changes];
    const dependants: StagedCall[] = [];
    for (const other of (await openCalls(store.db, call.chatId)).filter(isStaged)) {
      if (other.index <= call.index || !other.state.changes.some(buildsOn(affected))) continue;
      dependants.unshift(other);
      affected.push(...other.state.changes);
    }
    for (const other of dependants) {
      await removeFromDraft(store, call.chatId, other.state.changes);
      await setState(store, other, { status: 'pending' });
    }
    await removeFromDraft(store, call.chatId, changes);
    await setState(store, call, done);
  });
}

function finished(
  { state }: StagedCall,
  outcome: 'applied' | 'drafted',
  where: string,
  changes: FileChange[],
): Done {
  return {
    status: 'done',
    outcome,
    result: { ...state.result, text: `${state.result.text}\n${where}${describeRewritten(changes)}` },
    changes,
  };
}

/** The change set has the call's id, so that applying again after a crash writes nothing twice. */
export async function applyCall(runtime: Runtime, call: StagedCall): Promise<void> {
  // Finding a folder again can change the call's paths, so the next step reads it afresh.
  if (await recogniseAll(runtime, call.chatId, call.state.proposal)) return;
  const { id, chatId, state } = call;
  const { turnId, askedAt } = await currentCause(runtime.db, chatId, runtime.now());
  const { files, left, failure } = await applyChanges(runtime, () => ({
    id,
    chatId,
    turnId: turnId ?? id,
    askedAt,
    origin: 'call',
    files: state.proposal,
    shares: state.shares,
  })).catch((error: unknown): Applied => {
    // After any other error the journal may be half-way, and the next attempt finishes it.
    if (!needs(error, 'folder')) throw error;
    return { files: [], failure: toFailure(error) };
  });
  const leaves = state.proposal.flatMap((change) => change.leaves ?? []);
  const changes = files.map(({ path, before, after, renamedFrom, encoding }, index): FileChange => {
    const stays = index === 0 ? [...leaves, ...(left ?? []).map((path) => `${path}/`)] : [];
    return { path, before, after, renamedFrom, encoding, leaves: stays.length > 0 ? stays : undefined };
  });
  if (!failure) {
    const where = files.length > 0 || left ? 'Applied to the disk.' : 'The disk was like that already.';
    const done = finished(call, 'applied', where + describeLeft(left), changes);
    return atomically(runtime.db, () => setState(runtime, call, done));
  }
  const written = files.length > 0 ? `Only these were written: ${namesOf(files)}` : 'Nothing was written.';
  const done = failed({ ...failure, message: `${failure.message} ${written}` });
  await withdraw(runtime, call, { ...done, changes });
}

function needsApproval(mode: Mode, proposal: FileChange[]): boolean {
  if (mode === 'review') return false;
  if (mode !== 'auto') return proposal.length > 0;
  const moved = new Set(proposal.map(({ renamedFrom }) => renamedFrom));
  // Losing a file is asked about. An empty directory holds nothing to lose, but what stays behind must be told first.
  return proposal.some(
    ({ path, before, after, leaves }) =>
      isSensitive(path) || leaves || (isFile(before) && !isFile(after) && !moved.has(path)),
  );
}

/** Moves a staged call on, as far as its mode and the user allow. False if it has to wait. */
export async function settleStaged(runtime: Runtime, call: StagedCall, earlier: Call[]): Promise<boolean> {
  const { db } = runtime;
  const { state } = call;
  const { mode } = found(await db.chats.get(await rootChatId(db, call.chatId)), 'chat');
  const { name } = requestOf(call);
  const policy = (await readSettings(db)).policies[name];
  const decision = decisionOn(call);
  const store = (next: CallState): Promise<void> => atomically(db, () => setState(runtime, call, next));

  if (await db.changeSets.get(call.id)) await applyCall(runtime, call);
  else if (policy === 'deny') await withdraw(runtime, call, failed(toFailure(denied(name))));
  else if (mode === 'read-only') {
    const message = 'The user switched to read-only mode, so nothing was changed.';
    await withdraw(runtime, call, failed({ code: 'read_only_mode', message }));
  } else if (decision?.verdict === 'reject') {
    await withdraw(runtime, call, { ...rejected(decision, 'Nothing was changed.'), changes: state.proposal });
  } else if (!decision && (policy === 'ask' || needsApproval(mode, state.proposal))) {
    if (state.ask) return false;
    await store({ ...state, ask: true });
  } else {
    const unsettled = earlier.filter(isStaged).flatMap((other) => other.state.changes);
    if (state.changes.some(buildsOn(unsettled))) return false;
    if (mode !== 'review') await applyCall(runtime, call);
    else
      await store(
        finished(call, 'drafted', 'Kept in the draft, for the user to review later.', state.changes),
      );
  }
  return true;
}
