import type { PageFeature } from '@/kit/slots';
import { ParentLink } from './parent-link';

export const delegation: PageFeature = {
  slots: { 'chat.links': ParentLink },
  later: () => import('./later'),
};
