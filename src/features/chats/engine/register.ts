import type { EngineFeature } from '@/core/operations/operation';
import { watchDeadlines } from './deadlines';
import { chatOperations } from './operations';
import { watchTitles } from './titles';

export const chats: EngineFeature = {
  operations: chatOperations,
  hooks: [{ watch: watchTitles }, { watch: watchDeadlines }],
};
