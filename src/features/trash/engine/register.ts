import type { EngineFeature } from '@/core/operations/operation';
import { trashOperations } from './operations';

export const trash: EngineFeature = { operations: trashOperations };
