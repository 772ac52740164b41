import type { EngineFeature } from '@/core/operations/operation';
import { folderOperations } from './operations';

export const folders: EngineFeature = {
  operations: folderOperations,
  hooks: [{ settle: async (store) => (await import('./copies')).settleFolders(store) }],
};
