import type { PageFeature } from '@/kit/slots';

export const search: PageFeature = { later: () => import('./later') };
