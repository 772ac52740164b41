import type { DraftFile } from '@/core/workspace/records';
import type { ownFileOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface FeatureOperations {
    files: typeof ownFileOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    files: 'already_exists' | 'zip_too_large';
  }
}

declare module '@/kit/slots' {
  interface Slots {
    /** A file as a chat sees it, in a dialog. */
    'files.dialog': { chatId: string; path: string; line?: number; onClose: () => void };
  }

  interface Actions {
    /** Opens a file of a draft in the editor's dialog. */
    'files.editDraft': (file: DraftFile | null) => void;
  }
}
