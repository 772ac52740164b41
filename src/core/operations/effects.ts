import { DeskhandError, hasCode } from '@/base/errors';
import type { Effect } from '@/core/chat/records';
import type { Operation } from './operation';

/** Where a call keeps what it has done outside the draft, so that no way of ending it can hide that. */
export interface EffectLog {
  read: () => Promise<Effect[]>;
  write: (effects: Effect[]) => Promise<unknown>;
}

/** Whether what it does stays, even if the call that it is part of is dropped. */
export function isLasting({ risk }: Operation): boolean {
  return risk === 'record' || risk === 'destructive' || risk === 'external';
}

/** Stores or, given null, forgets the effect of one invocation. Call it in a transaction. */
export async function logEffect(
  log: EffectLog,
  id: string,
  effect: Omit<Effect, 'id'> | null,
): Promise<void> {
  const others = (await log.read()).filter((one) => one.id !== id);
  await log.write(effect ? [...others, { id, ...effect }] : others);
}

/** Only an operation's own refusal shows that nothing happened. One that is safe to repeat stores all or nothing. */
export function leftNothing({ repeatable }: Operation, error: unknown): boolean {
  return repeatable || (error instanceof DeskhandError && !hasCode(error, 'outcome_unknown', 'disk_error'));
}

export function forbidsRerun(effects: Effect[] = []): boolean {
  return effects.some(({ repeatable }) => !repeatable);
}

export function notRunAgain(): DeskhandError {
  return new DeskhandError(
    'not_run_again',
    'This call was interrupted part of the way, and was not run again, since that could do something twice. Its changes to files were dropped.',
  );
}

/** For the model. Empty if there are none. */
export function describeEffects(effects: Effect[] = []): string {
  return effects
    .map(({ name, report }) =>
      report === undefined
        ? `\nOutcome unknown: ${name} had begun, and may or may not have had its effect. Check before repeating it.`
        : `\nBut ${name} had already run, and that stays: ${report}`,
    )
    .join('');
}
