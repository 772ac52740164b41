import type { chatOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface FeatureOperations {
    chats: typeof chatOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    chats:
      | 'already_taken'
      | 'chat_empty'
      | 'too_many_attachments'
      | 'too_many_images'
      | 'unknown_command'
      | 'unknown_mode';
  }
}
