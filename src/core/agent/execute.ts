import { DeskhandError, hasCode, isStorageFull, toFailure } from '@/base/errors';
import { childOf, mountOf } from '@/base/paths';
import type { Call, CallState } from '@/core/chat/records';
import { subjectOf } from '@/core/chat/transcript';
import { ApprovalNeeded } from '@/core/operations/approval';
import { MAX_NESTING, requestOf } from '@/core/operations/call-request';
import { invoke } from '@/core/operations/invoke';
import type { Runtime } from '@/core/operations/operation';
import { openWorkspace } from '@/core/workspace/open';
import { atomically } from '@/store/db';
import { failed, setState } from './call-state';
import { describeFolders } from './situation';
import { stage } from './staging';

/** Asks the user for a folder, unless that cannot help. */
async function folderState(runtime: Runtime, call: Call, { details }: DeskhandError): Promise<CallState> {
  const path = String(details?.path);
  const state: CallState = { status: 'needs-folder', path, write: details?.write === 1 };
  const workspace = await openWorkspace(runtime, call.chatId);
  const outside = (advice: string): CallState =>
    failed({
      code: 'outside_folders',
      message: `${path} is not in a granted folder. ${advice}`,
      details: { path },
    });

  const root = workspace.workingDirectory;
  const names = root === null ? [] : ((await workspace.list(root)) ?? []).map(({ name }) => name);
  if (root !== null && names.includes(mountOf(path))) {
    return outside(`If you meant ${childOf(root, path.slice(1))}, leave out the first slash.`);
  }
  const alreadyAsked = call.decision?.subject === subjectOf({ ...call, state });
  return alreadyAsked ? outside(`The granted folders are now:\n${describeFolders(workspace)}`) : state;
}

/** What the user has approved for this call: first the call itself, then each thing that it came to ask. */
function approvalsOf({ decision }: Call): string[] {
  const lines = decision?.verdict === 'approve' ? decision.subject.split('\n') : [];
  return lines[0] === 'run' ? lines : [];
}

async function run(runtime: Runtime, call: Call, signal: AbortSignal): Promise<void> {
  if (call.cutOff) {
    throw new DeskhandError(
      'arguments_cut',
      'Your reply was cut off before this call was complete, so it did not run. Send it again, in smaller parts if it was long.',
    );
  }
  const { name, input } = requestOf(call);
  if (input === null) {
    throw new DeskhandError(
      'arguments_invalid',
      `The arguments are not a valid JSON object of at most ${MAX_NESTING} levels, so the call did not run.`,
    );
  }
  await invoke(runtime, {
    id: call.id,
    name,
    input,
    caller: { kind: 'agent', chatId: call.chatId },
    signal,
    approved: approvalsOf(call).length > 0,
    granted: approvalsOf(call).slice(1),
    onStart: () => setState(runtime, call, { status: 'running' }),
    effects: {
      read: async () => (await runtime.db.calls.get(call.id))?.effects ?? [],
      write: (effects) => runtime.db.calls.update(call.id, { effects }),
    },
    onResult: ({ text, images, card, truncated }, changes) => {
      const result = { text, card, truncated, ...(images?.length && { images }) };
      return changes.length > 0
        ? stage(runtime, call, result, changes)
        : setState(runtime, call, { status: 'done', outcome: 'ok', result });
    },
  });
}

/** Runs a pending call, and stores where that leaves it. */
export async function executeCall(runtime: Runtime, call: Call, signal: AbortSignal): Promise<void> {
  const store = (state: CallState): Promise<void> =>
    atomically(runtime.db, () => setState(runtime, call, state));
  try {
    await run(runtime, call, signal);
  } catch (error) {
    // Ending the turn gives the call its result. One that had only come to ask has done nothing.
    if (signal.aborted) return error instanceof ApprovalNeeded ? store({ status: 'pending' }) : undefined;
    // The run pauses, and the call is taken up again as after a crash.
    if (isStorageFull(error)) throw error;
    if (hasCode(error, 'lapsed_grant')) {
      await store({ status: 'pending' });
      throw error;
    }
    if (error instanceof ApprovalNeeded)
      await store({ status: 'needs-approval', asks: error.asks, granted: approvalsOf(call).slice(1) });
    else if (hasCode(error, 'needs_folder')) await store(await folderState(runtime, call, error));
    else await store(failed(toFailure(error)));
  }
}
