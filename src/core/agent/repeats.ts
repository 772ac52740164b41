import type { ReplyCall } from '@/core/models/model';
import { parseArguments } from '@/core/operations/call-request';
import { hashOf } from '@/core/workspace/blobs';

const REPEATS = 3;
/** The longest cycle of steps that is noticed. */
const MAX_PERIOD = 4;

/** `recent` with one more step. Spacing and the order of arguments do not make a call different. */
export async function remember(recent: string[], calls: ReplyCall[]): Promise<string[]> {
  const spelled = calls.map(({ name, arguments: text }) => {
    const input = parseArguments(text);
    return [name, input ? Object.entries(input).sort(([a], [b]) => (a < b ? -1 : 1)) : text];
  });
  const fingerprint = await hashOf(new TextEncoder().encode(JSON.stringify(spelled)));
  return [...recent, fingerprint].slice(-REPEATS * MAX_PERIOD);
}

export function isRepeating(recent: string[]): boolean {
  for (let period = 1; period * REPEATS <= recent.length; period++) {
    const tail = recent.slice(-period * REPEATS);
    if (tail.every((step, index) => step === tail[index % period])) return true;
  }
  return false;
}
