import type { EngineFeature } from '@/core/operations/operation';
import { ownFileOperations } from './operations';

export const files: EngineFeature = { operations: ownFileOperations };
