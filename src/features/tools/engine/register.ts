import type { EngineFeature } from '@/core/operations/operation';
import { discoveryOperations } from './operations';

export const tools: EngineFeature = { operations: discoveryOperations };
