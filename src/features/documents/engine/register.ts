import type { EngineFeature } from '@/core/operations/operation';
import { documentOperations } from './operations';

export const documents: EngineFeature = { operations: documentOperations };
