import type { EngineFeature } from '@/core/operations/operation';
import type { History } from '@/features/search/contract';
import { searchOperations } from './operations';

export function search(history: History): EngineFeature {
  return { operations: searchOperations(history) };
}
