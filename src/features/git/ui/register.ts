import type { PageFeature } from '@/kit/slots';
import { AttachCommits, Branch } from './composer-parts';

export const git: PageFeature = {
  slots: { 'chat.composerButtons': AttachCommits, 'chat.composerMenus': Branch },
  later: () => import('./later'),
};
