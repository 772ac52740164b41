import type { documentOperations } from './engine/operations';

export type PreviewTarget = { chatId: string } & ({ path: string } | { attachmentId: string });

declare module '@/core/operations/names' {
  interface FeatureOperations {
    documents: typeof documentOperations;
  }
}

declare module '@/kit/slots' {
  interface Actions {
    /** Shows a file or an attachment in the chat's panel. */
    'documents.preview': (target: PreviewTarget) => void;
  }
}
