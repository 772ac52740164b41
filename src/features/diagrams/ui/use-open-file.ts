import { useMatch } from 'react-router';
import { showPreview } from '@/features/documents/ui/preview';

/** Opens a file of the chat on screen. Undefined elsewhere, where a path means nothing. */
export function useOpenFile(): ((path: string) => void) | undefined {
  const chatId = useMatch('/chat/:id')?.params.id;
  return chatId ? (path) => showPreview({ chatId, path }) : undefined;
}
