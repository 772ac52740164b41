import type { ChatCallers } from '@/core/operations/audit-records';

/** A feature that calls operations in a chat's name. It also has the string `caller.<kind>`. */
export interface AuditCaller {
  kind: keyof ChatCallers;
}

declare module '@/kit/slots' {
  interface Lists {
    'audit.callers': AuditCaller;
  }
}
