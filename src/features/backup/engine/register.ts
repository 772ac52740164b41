import type { EngineFeature } from '@/core/operations/operation';
import { backupHooks, backupOperations } from './operations';

export const backup: EngineFeature = { operations: backupOperations, hooks: [backupHooks] };
