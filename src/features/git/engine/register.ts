import type { EngineFeature } from '@/core/operations/operation';
import { gitOperations } from './operations';

export const git: EngineFeature = { operations: gitOperations };
