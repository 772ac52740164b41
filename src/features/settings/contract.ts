import type { Risk } from '@/core/operations/audit-records';
import type { Policy } from '@/core/operations/settings';
import type { settingsOperations } from './engine/operations';

export interface ToolSummary {
  name: string;
  description: string;
  risk: Risk;
  defaultPolicy: Policy;
}

declare module '@/core/operations/names' {
  interface FeatureOperations {
    settings: typeof settingsOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    settings: 'never_allowed' | 'not_one_file';
  }
}
