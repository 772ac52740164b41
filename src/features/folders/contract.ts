import type { folderOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface FeatureOperations {
    folders: typeof folderOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    folders: 'folder_is_mirror' | 'import_too_large' | 'secret_folder';
  }
}
