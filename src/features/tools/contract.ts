import type { z } from 'zod';
import type { Risk } from '@/core/operations/audit-records';
import type { Operation } from '@/core/operations/operation';
import type { discoveryOperations } from './engine/operations';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export interface OperationForm {
  name: string;
  description: string;
  risk: Risk;
  reach: Operation['reach'];
  schema: JsonSchema;
}

declare module '@/core/operations/names' {
  interface FeatureOperations {
    tools: typeof discoveryOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    tools: 'bad_json' | 'nested_use_tool';
  }
}
