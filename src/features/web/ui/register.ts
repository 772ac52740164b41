import type { PageFeature } from '@/kit/slots';

export const web: PageFeature = { later: () => import('./later') };
