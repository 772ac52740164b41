import type { EngineFeature } from '@/core/operations/operation';
import { settingsOperations } from './operations';

export const settings: EngineFeature = { operations: settingsOperations };
