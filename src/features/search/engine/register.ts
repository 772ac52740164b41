import type { EngineFeature } from '@/core/operations/operation';
import { searchOperations } from './operations';

export const search: EngineFeature = { operations: searchOperations };
