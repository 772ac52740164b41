import { create } from 'zustand';

export type Overlay = 'palette' | 'hit' | 'shortcuts';

/** The dialog that any screen can open. */
export const useOverlay = create<{ open: Overlay | null }>(() => ({ open: null }));

export function showOverlay(open: Overlay | null): void {
  useOverlay.setState({ open });
}
