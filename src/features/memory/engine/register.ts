import type { EngineFeature } from '@/core/operations/operation';
import { memoryHooks, memoryOperations } from './operations';

export const memory: EngineFeature = { operations: memoryOperations, hooks: [memoryHooks] };
