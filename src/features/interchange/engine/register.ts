import type { EngineFeature } from '@/core/operations/operation';
import { interchangeOperations } from './operations';

export const interchange: EngineFeature = { operations: interchangeOperations };
