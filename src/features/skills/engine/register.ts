import type { EngineFeature } from '@/core/operations/operation';
import { skillHooks, skillOperations } from './operations';
import { skillMounts } from './mounts';

export const skills: EngineFeature = {
  operations: skillOperations,
  hooks: [skillHooks, { mounts: skillMounts }],
};
