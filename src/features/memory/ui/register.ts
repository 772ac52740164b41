import type { PageFeature } from '@/kit/slots';
import { MemoryProposals } from './chat-proposals';

export const memory: PageFeature = {
  slots: { 'chat.aboveComposer': MemoryProposals },
  later: () => import('./later'),
};
