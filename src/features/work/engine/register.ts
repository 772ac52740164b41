import type { EngineFeature } from '@/core/operations/operation';
import { workHooks, workOperations } from './operations';

export const work: EngineFeature = { operations: workOperations, hooks: workHooks };
