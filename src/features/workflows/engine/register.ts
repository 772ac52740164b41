import type { EngineFeature } from '@/core/operations/operation';
import { workflowHooks, workflowOperations } from './operations';

export const workflows: EngineFeature = { operations: workflowOperations, hooks: [workflowHooks] };
