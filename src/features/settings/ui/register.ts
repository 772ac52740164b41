import type { PageFeature } from '@/kit/slots';

export const settings: PageFeature = { later: () => import('./later') };
