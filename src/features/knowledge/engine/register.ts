import type { EngineFeature } from '@/core/operations/operation';
import { knowledgeHooks, knowledgeOperations } from './operations';

export const knowledge: EngineFeature = { operations: knowledgeOperations, hooks: [knowledgeHooks] };
