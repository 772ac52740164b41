import type { EngineFeature } from '@/core/operations/operation';
import { editingOperations } from './operations';

export const editing: EngineFeature = { operations: editingOperations };
