import { useMatch } from 'react-router';
import { actionOf } from '@/kit/slots';

/** Opens a file of the chat on screen. Undefined elsewhere, where a path means nothing. */
export function useOpenFile(): ((path: string) => void) | undefined {
  const chatId = useMatch('/chat/:id')?.params.id;
  return chatId ? (path) => actionOf('documents.preview')({ chatId, path }) : undefined;
}
