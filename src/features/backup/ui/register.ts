import type { PageFeature } from '@/kit/slots';
import { MirrorFault, MirrorLink } from './mirror-notices';

export const backup: PageFeature = {
  slots: {
    'shell.notices': MirrorFault,
    'chat.listFooter': MirrorLink,
  },
  later: () => import('./later'),
};
