import { create } from 'zustand';

export type PreviewTarget = { chatId: string } & ({ path: string } | { attachmentId: string });

/** What the side panel previews. Setting it opens the panel. */
export const usePreview = create<{ target?: PreviewTarget }>(() => ({}));

export function showPreview(target: PreviewTarget): void {
  usePreview.setState({ target });
}
