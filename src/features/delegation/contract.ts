import type { delegationOperations } from './engine/operations';

declare module '@/core/operations/names' {
  interface FeatureOperations {
    delegation: typeof delegationOperations;
  }
}

declare module '@/base/error-codes' {
  interface FeatureErrors {
    delegation: 'nested_delegate';
  }
}

declare module '@/core/chat/records' {
  interface Cards {
    delegate: { kind: 'delegate'; chatId: string };
  }
}
