import { DeskhandError } from '@/base/errors';
import type { Risk } from './audit-records';
import type { Operation } from './operation';
import type { Policy, Settings } from './settings';

/** `allow` for an edit lets it reach the draft. The chat's mode decides about the disk. */
const DEFAULT_POLICY: Record<Risk, Policy> = {
  read: 'allow',
  edit: 'allow',
  sandbox: 'allow',
  record: 'allow',
  destructive: 'ask',
  external: 'ask',
};

type Rated = Pick<Operation, 'name' | 'risk' | 'needsApproval'>;

export function defaultPolicyOf(operation: Rated): Policy {
  return operation.needsApproval ? 'allow' : DEFAULT_POLICY[operation.risk];
}

export function policyOf(operation: Rated, settings: Settings): Policy {
  return settings.policies[operation.name] ?? defaultPolicyOf(operation);
}

export function denied(name: string): DeskhandError {
  return new DeskhandError('denied', `The user has turned ${name} off. Do not try to get around that.`, {
    name,
  });
}
