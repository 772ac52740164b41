import type { EngineFeature } from '@/core/operations/operation';
import { previewOperations } from './operations';

export const previews: EngineFeature = { operations: previewOperations };
