import { create } from 'zustand';
import type { PreviewTarget } from '@/features/documents/contract';
import { actionOf } from '@/kit/slots';

/** What the side panel previews. */
export const usePreview = create<{ target?: PreviewTarget }>(() => ({}));

export function showPreview(target: PreviewTarget): void {
  usePreview.setState({ target });
  actionOf('chat.showPanel')(target.chatId, 'preview');
}
