import type { EngineFeature } from '@/core/operations/operation';
import type { Searchable } from '@/features/search/contract';
import { searchOperations } from './operations';

export function search(sources: Searchable[]): EngineFeature {
  return { operations: searchOperations(sources) };
}
