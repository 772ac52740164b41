import { chatCompletionBody } from './chat-completions-request';
import { ChatAssembler } from './chat-completions-stream';
import type { Adapter } from './model';

export const adapter: Adapter = {
  path: '/chat/completions',
  body: chatCompletionBody,
  assembler: () => new ChatAssembler(),
};
