import type { PageFeature } from '@/kit/slots';
import { AttachCommits } from './attach-commits';

export const git: PageFeature = {
  slots: { 'chat.composerButtons': AttachCommits },
  later: () => import('./later'),
};
