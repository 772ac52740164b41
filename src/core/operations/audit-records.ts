import type { Failure } from '@/base/errors';
import type { Outcome } from '@/core/chat/records';

/**
 * `edit` and `sandbox` write only to the draft. `record` is a reversible change to Deskhand's own data.
 * `destructive` cannot be taken back, and `external` leaves the device.
 */
export type Risk = 'read' | 'edit' | 'sandbox' | 'record' | 'destructive' | 'external';

/** What can call operations in a chat's name. A feature that does adds its kind from its `contract.ts`. */
export interface ChatCallers {
  agent: true;
}

export type Caller =
  | { kind: 'user'; chatId?: string }
  | { kind: keyof ChatCallers; chatId: string }
  | { kind: 'mcp'; client: string; chatId?: never };

export interface AuditRow {
  /** The call's id, for an agent's call. */
  id: string;
  operation: string;
  caller: Caller;
  /** JSON, with long strings shortened and keys left out. */
  input: string;
  /** The name that the record had which the call deleted. */
  subject?: string;
  risk: Risk | null;
  /** A read that only screens make, such as listing paths for `@`. The audit screen hides it at first. */
  lookup?: boolean;
  decidedBy: 'policy' | 'user';
  outcome: Outcome | 'waiting';
  failure?: Failure;
  startedAt: number;
  durationMs: number;
  /** Set when an erasure took its input, so that no copy which still has it wins a merge. */
  updatedAt?: number;
}

/** The input of a call that touched a record which has been erased. */
export const ERASED = '"[erased]"';
