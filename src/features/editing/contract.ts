import type { editingOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface FeatureOperations {
    editing: typeof editingOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    editing:
      | 'is_directory'
      | 'many_matches'
      | 'no_match'
      | 'nothing_movable'
      | 'past_end'
      | 'whole_folder'
      | 'wrong_encoding';
  }
}
