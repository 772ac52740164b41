import type { ReactElement } from 'react';
import { create } from 'zustand';
import { Dialog } from '@/kit/dialog';
import { Excerpt } from '@/kit/excerpt';

export const useShownHit = create(() => ({ title: '', text: '', span: { start: 0, end: 0 } }));

/** Stored text that its own screen folds away or does not show. That screen is behind it. */
export function HitDialog({ onClose }: { onClose: () => void }): ReactElement {
  const { title, text, span } = useShownHit();
  return (
    <Dialog wide title={title} onClose={onClose}>
      <Excerpt text={text} span={span} />
    </Dialog>
  );
}
