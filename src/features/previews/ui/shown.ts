import { create } from 'zustand';
import type { Target } from '@/features/previews/contract';
import { actionOf } from '@/kit/slots';

/** The page that was chosen in each chat. */
export const useShown = create<Record<string, Target | undefined>>(() => ({}));

export const targetAt = (port: number): Target => ({ url: `http://localhost:${port}/` });

export function showPage(chatId: string, target: Target): void {
  useShown.setState({ [chatId]: target });
  actionOf('chat.showPanel')(chatId, 'app');
}
