import type { EngineFeature } from '@/core/operations/operation';
import { delegationOperations } from './operations';

export const delegation: EngineFeature = { operations: delegationOperations };
