import type { EngineFeature } from '@/core/operations/operation';
import { folderOperations } from './operations';

export const folders: EngineFeature = { operations: folderOperations };
