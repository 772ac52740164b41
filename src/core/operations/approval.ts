import { DeskhandError } from '@/base/errors';
import type { Ask } from '@/core/chat/records';

/** Ends an attempt, until the user has approved the call as it stands, or the one thing that it `asks`. */
export class ApprovalNeeded extends DeskhandError {
  /** What the operation would have answered, if it has left the call able to go on as though it had run. */
  rehearsed?: unknown;

  constructor(
    name: string,
    readonly asks?: Ask,
  ) {
    super('needs_approval', `${name} needs the user's approval.`);
  }
}

/** `granted` holds the approved questions as JSON. */
export function isAmong(granted: string[] = [], ask: Ask): boolean {
  const wanted = JSON.stringify(ask);
  return granted.some((line) => {
    const { later = [], ...first } = JSON.parse(line) as Ask;
    return [first, ...later].some((one) => JSON.stringify(one) === wanted);
  });
}
