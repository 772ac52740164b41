import { DeskhandError } from '@/base/errors';
import type { Ask } from '@/core/chat/records';

/** Ends an attempt, until the user has approved the call as it stands, or the one thing that it `asks`. */
export class ApprovalNeeded extends DeskhandError {
  constructor(
    name: string,
    readonly asks?: Ask,
  ) {
    super('needs_approval', `${name} needs the user's approval.`);
  }
}
