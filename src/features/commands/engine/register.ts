import type { EngineFeature } from '@/core/operations/operation';
import { sandboxOperations } from './operations';

export const commands: EngineFeature = {
  operations: sandboxOperations,
  hooks: [{ tryCommand: async (...args) => (await import('./run')).tryCommand(...args) }],
};
