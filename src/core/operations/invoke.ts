import { DeskhandError, hasCode, needs, toFailure } from '@/base/errors';
import { clip } from '@/base/text';
import { readChatSettings } from '@/core/models/facts';
import { coverValue } from '@/core/secrets/cover-value';
import { KnownSecrets } from '@/core/secrets/known-secrets';
import type { FolderChange } from '@/core/workspace/records';
import { openWorkspace } from '@/core/workspace/open';
import type { Workspace } from '@/core/workspace/workspace';
import { atomically } from '@/store/db';
import { ApprovalNeeded, isAmong } from './approval';
import { auditInput } from './audit';
import { ERASED, type AuditRow, type Caller } from './audit-records';
import { chatOf } from './caller';
import { forbidsRerun, isLasting, leftNothing, logEffect, notRunAgain, type EffectLog } from './effects';
import {
  NEEDS,
  type Context,
  type Lendable,
  type Need,
  type Operation,
  type Result,
  type Runtime,
} from './operation';
import { denied, policyOf } from './policy';
import { validate } from './validate';

export interface Invocation {
  /** Names the audit row. An attempt that waited for the user and its rerun share one. */
  id: string;
  name: string;
  input: unknown;
  caller: Caller;
  signal: AbortSignal;
  approved?: boolean;
  /** The app reads something for its own use, which the audit lists only on request. */
  isLookup?: boolean;
  env?: Context['env'];
  /** Why it may not run at all. It is audited like any other failure. */
  refusal?: Error;
  /** The `asks` of earlier attempts that the user approved, as JSON. */
  granted?: string[];
  /** Runs just before an operation that is not safe to repeat. */
  onStart?: () => Promise<void>;
  /** Keeps what the call, and each operation that it invokes, does outside the draft. */
  effects?: EffectLog;
  /** Runs in the transaction that stores the operation's effects. */
  onResult?: (result: Result<unknown>, changes: FolderChange[]) => Promise<void>;
  /** The operation that invokes this one, and that stores what both wrote. */
  outer?: Pick<Context, 'callId' | 'workspace'>;
}

/** Agents that share a draft can collide on a file. The loser starts over, once the other has moved on. */
const COLLISION_RETRIES = 5;
const COLLISION_WAIT_MS = 100;

const REPORT_LENGTH = 500;

function assertReachable(operation: Operation | undefined, { name, caller }: Invocation): asserts operation {
  if (operation && (caller.kind === 'user' || operation.reach !== 'user')) return;
  throw new DeskhandError('unknown_tool', `There is no tool named "${name}". Look for one with find_tools.`, {
    name,
  });
}

/** The backstop. A tool that can say how to read on cuts its own output first. */
function bound(result: Result<unknown>, limit: number): Result<unknown> {
  if (result.text.length <= limit) return result;
  const notice = `\n[Cut at ${limit} of ${result.text.length} characters. Ask for less at a time.]`;
  return { ...result, text: clip(result.text, limit - notice.length) + notice, truncated: true };
}

/** The operation ran, and then its result could not be stored. As a plain failure, that would invite a repeat. */
function afterEffect(error: unknown, isDone: boolean): DeskhandError {
  const cause = toFailure(error).message;
  return isDone
    ? new DeskhandError('not_audited', `That was done, but the audit could not record it: ${cause}`, {
        cause,
      })
    : new DeskhandError(
        'outcome_unknown',
        `Outcome unknown: this call may or may not have had its effect. Check before repeating it. ${cause}`,
      );
}

/** The runtime without what the operation has not asked for. */
function lend(runtime: Lendable, { needs = [] }: Operation): Lendable {
  const wanted = new Set<string>(needs.flatMap((need) => NEEDS[need]));
  const withheld = new Set<string>(
    Object.values(NEEDS)
      .flat()
      .filter((part) => !wanted.has(part)),
  );
  return Object.fromEntries(Object.entries(runtime).filter(([part]) => !withheld.has(part))) as Lendable;
}

export function invokerAs(runtime: Runtime, signal = new AbortController().signal): Lendable['invokeAs'] {
  return (caller, call) => invoke(runtime, { ...call, id: runtime.newId(), caller, signal });
}

/** The one way to run an operation: validate, apply policy, run, bound the output, and audit. */
export async function invoke(
  runtime: Runtime,
  invocation: Invocation,
  attempt = 0,
): Promise<Result<unknown>> {
  const { db, now } = runtime;
  const { id, name, caller, signal, approved, granted, outer, effects } = invocation;
  const operation = runtime.catalogue.get(name);
  const startedAt = now();
  const secrets = await KnownSecrets.open(runtime);
  // With no room to store a placeholder, the operation must still run: it may be the one that frees some.
  let audited = await auditInput(invocation.input, secrets).catch(() => '"[hidden]"');
  let subject: string | undefined;
  const audit = (outcome: AuditRow['outcome'], failure?: AuditRow['failure']): Promise<string> =>
    db.audit.put({
      id,
      operation: name,
      caller,
      input: audited,
      ...(subject && { subject }),
      risk: operation?.risk ?? null,
      lookup: (invocation.isLookup || operation?.reach === 'user') && operation?.risk === 'read',
      decidedBy: caller.kind === 'user' || invocation.approved ? 'user' : 'policy',
      outcome,
      failure,
      startedAt,
      durationMs: now() - startedAt,
    });

  let hasEffect = false;
  let logged = false;
  let ran = false;
  // A command can end while its commit is under way. The call ends only once that has.
  const nested: Promise<unknown>[] = [];
  try {
    if (!outer && forbidsRerun(await effects?.read())) throw notRunAgain();
    if (invocation.refusal) throw invocation.refusal;
    assertReachable(operation, invocation);
    const input = validate(operation, invocation.input) as Record<string, unknown>;
    for (const field of operation.covers ?? [])
      input[field] = await coverValue(secrets, input[field], 'user');
    subject = await operation.subject?.(input, db);
    const settings = await readChatSettings(db, caller.kind === 'user' ? undefined : caller.chatId);
    const policy = caller.kind === 'user' ? 'allow' : policyOf(operation, settings);
    if (policy === 'deny') throw denied(name);
    const confirm: Context['confirm'] = (asks) => {
      if (caller.kind !== 'user' && !isAmong(granted, asks)) throw new ApprovalNeeded(name, asks);
    };
    if (policy === 'ask' && !operation.confirms) {
      if (outer) confirm({ name, input });
      // An edit is asked about once it has run against the draft, when there is a diff to show.
      else if (operation.risk !== 'edit' && !approved) throw new ApprovalNeeded(name);
    }

    let workspace: Promise<Workspace> | undefined;
    const invokeByName: Context['invokeByName'] = (inner, innerInput) => {
      const result = invoke(runtime, {
        id: runtime.newId(),
        name: inner,
        input: innerInput,
        caller,
        signal,
        approved,
        granted,
        effects,
        outer: context,
      });
      nested.push(result);
      return result;
    };
    // A PDF's text is packed, so its secrets show only once it has been read.
    const readDocument: Runtime['readDocument'] =
      caller.kind === 'user'
        ? runtime.readDocument
        : async (...request) => secrets.coverText(await runtime.readDocument(...request), 'file');
    const context: Context<Need> = {
      ...lend({ ...runtime, readDocument, invokeAs: invokerAs(runtime, signal) }, operation),
      invocationId: id,
      caller,
      env: invocation.env,
      signal,
      settings,
      secrets,
      callId: outer?.callId ?? id,
      confirm,
      onErasure(wrote) {
        if (wrote(name, invocation.input)) audited = ERASED;
      },
      workspace: outer?.workspace ?? (() => (workspace ??= openWorkspace(runtime, chatOf(caller)))),
      invoke: invokeByName as Context['invoke'],
      invokeByName,
    };
    const { repeatable } = operation;
    const log = isLasting(operation) ? effects : undefined;
    const store = async (raw: Result<unknown>, files?: Workspace): Promise<Result<unknown>> => {
      const result = outer ? raw : bound({ ...raw, text: secrets.hide(raw.text) }, settings.outputLimit);
      await files?.commit();
      await audit('ok');
      // The call's own result says what it did itself.
      const report = log && outer && clip(secrets.hide(raw.text).trim(), REPORT_LENGTH);
      if (log && (outer || logged)) await logEffect(log, id, outer ? { name, repeatable, report } : null);
      await invocation.onResult?.(result, files?.changes ?? []);
      return result;
    };

    if (
      caller.kind !== 'user' &&
      policy === 'allow' &&
      !approved &&
      (await operation.needsApproval?.(input, context))
    ) {
      throw new ApprovalNeeded(name);
    }
    signal.throwIfAborted();
    if (operation.atomic) return await atomically(db, async () => store(await operation.run(input, context)));
    if (!outer && !repeatable) await invocation.onStart?.();
    else if (log) {
      await atomically(db, () => logEffect(log, id, { name, repeatable }));
      logged = true;
    }
    const running = Promise.resolve(operation.run(input, context));
    runtime.searcher.giveWayTo(running);
    const raw = await running;
    ran = true;
    await Promise.allSettled(nested);
    const files = await workspace;
    hasEffect =
      caller.kind === 'user' ? operation.risk !== 'read' && !files?.changes.length : !operation.repeatable;
    if (!outer) await secrets.learn(raw.text, 'tool');
    return await atomically(db, () => store(raw, files));
  } catch (thrown) {
    await Promise.allSettled(nested);
    if (effects && operation && logged && !ran && leftNothing(operation, thrown))
      await atomically(db, () => logEffect(effects, id, null));
    const error =
      hasEffect && !(thrown instanceof DeskhandError) ? afterEffect(thrown, caller.kind === 'user') : thrown;
    if (hasCode(error, 'draft_moved') && operation?.repeatable && !outer && attempt < COLLISION_RETRIES) {
      await new Promise((resolve) => setTimeout(resolve, COLLISION_WAIT_MS * 2 ** attempt));
      return invoke(runtime, invocation, attempt + 1);
    }
    await audit(
      needs(error, 'answer') ? 'waiting' : signal.aborted ? 'stopped' : 'failed',
      toFailure(error),
    ).catch((failed: unknown) => {
      // The first error says what became of the operation, and this one would hide that.
      if (error === thrown) throw failed;
    });
    throw error;
  }
}
