import type { ByName } from '@/core/operations/names';
import type { folderOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface Operations extends ByName<typeof folderOperations> {}
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    folders: 'folder_is_mirror' | 'import_too_large' | 'secret_folder';
  }
}
