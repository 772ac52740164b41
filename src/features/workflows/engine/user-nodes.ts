import { DeskhandError } from '@/base/errors';
import { rootChatId } from '@/core/chat/family';
import { sleep } from '@/core/models/waiting';
import type { NodeOf, Question } from '@/features/workflows/contract';
import { fillText } from '@/features/workflows/expressions';
import type { Attempt } from './attempt';
import { decisionOutput } from './run-state';

/** The user's answer finishes the node, which ends this attempt. So all that is left to do here is to time out. */
export async function runDecision(node: NodeOf<'decision'>, attempt: Attempt): Promise<void> {
  const { now } = attempt.runtime;
  const asked = attempt.state.question;
  const text = fillText(node.question, attempt.scope);
  const question: Question =
    asked?.kind === 'decision'
      ? asked
      : { kind: 'decision', text, until: node.waitSeconds > 0 ? now() + node.waitSeconds * 1000 : null };
  await attempt.update({ status: 'waiting', question, input: text });
  const until = question.until ?? Infinity;
  // In short sleeps, since a timer stands still while the machine does.
  while (now() < until) {
    await sleep(Math.min(until - now(), 10_000), attempt.signal);
    attempt.signal.throwIfAborted();
  }
  if (!node.fallback) throw new DeskhandError('nobody_decided', 'Nobody decided in time.');
  await attempt.finish(decisionOutput([node.fallback], '', true));
}

/** Waits until the user has delivered the draft or declined to, or nothing is left in it. */
export async function runDeliver(node: NodeOf<'deliver'>, attempt: Attempt): Promise<void> {
  const { db } = attempt.runtime;
  const { run } = attempt;
  const chatId = await rootChatId(db, run.id);
  const isEmpty = async (): Promise<boolean> => (await db.drafts.where({ chatId }).count()) === 0;
  const hadChanges = attempt.state.question !== undefined || !(await isEmpty());
  if (hadChanges) {
    const message = fillText(node.message, attempt.scope).trim() || run.definition.name;
    await attempt.update({ status: 'waiting', question: { kind: 'delivery', message }, input: message });
    await attempt.until(isEmpty);
  }
  // `deliver_run` holds this while it works, and finishes the node itself.
  await attempt.runtime.withLock(`delivery:${run.id}`, async () => {
    // A task's draft may have been applied before, in an earlier round or an earlier run.
    const since =
      run.events.findLast((event) => event.node === node.id && event.status === 'running')?.at ?? 0;
    const applied = (await db.changeSets.where({ chatId }).toArray()).some(
      ({ state, createdAt }) => state === 'applied' && createdAt >= since,
    );
    await attempt.finish({ delivered: hadChanges && applied, declined: hadChanges && !applied, branch: '' });
  });
}
