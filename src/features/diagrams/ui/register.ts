import type { PageFeature } from '@/kit/slots';

export const diagrams: PageFeature = { later: () => import('./later') };
