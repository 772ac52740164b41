import { factsOf, infoOf } from './facts';
import type { ModelRequest } from './model';
import { presetOf } from './presets';
import type { Effort, Provider } from './records';
import { tokensOfRequest } from './tokens';

const AMPLE = 32_000;
export const LEAST_OUTPUT = 1500;

/** Enough for any answer. More would only be reserved against the user's balance and rate limit. */
export function ampleOutput(effort: Effort | null | undefined): number {
  return effort === 'xhigh' || effort === 'max' ? 2 * AMPLE : AMPLE;
}

/** The output limit to send in a format that can do without one: the user's, or one for a host that needs it. */
export function outputCapOf(request: ModelRequest, provider: Provider): number | undefined {
  const info = infoOf(provider, request.model.model);
  if (info.own?.maxOutput) return info.own.maxOutput;
  if (!(info.needsOutputCap ?? presetOf(provider)?.quirks?.needsOutputCap)) return undefined;
  const { maxOutput = Infinity, contextWindow = Infinity } = factsOf(info);
  const room = contextWindow - tokensOfRequest(request);
  let cap = Math.min(maxOutput, ampleOutput(request.effort));
  // The limit counts against the window. It shrinks in steps, so that most requests start as the one before them did.
  while (cap > room && cap > LEAST_OUTPUT) cap = Math.max(LEAST_OUTPUT, Math.floor(cap / 2));
  return cap;
}
