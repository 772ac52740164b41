import type { EngineFeature } from '@/core/operations/operation';
import { historyOperations } from './operations';

export const search: EngineFeature = { operations: historyOperations };
