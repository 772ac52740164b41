import type { EngineFeature } from '@/core/operations/operation';
import { changeOperations } from './operations';

export const changes: EngineFeature = { operations: changeOperations };
