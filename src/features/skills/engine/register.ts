import type { EngineFeature } from '@/core/operations/operation';
import { skillHooks, skillOperations } from './operations';

export const skills: EngineFeature = { operations: skillOperations, hooks: [skillHooks] };
