import type { EngineFeature } from '@/core/operations/operation';
import { webOperations } from './operations';

export const web: EngineFeature = { operations: webOperations };
