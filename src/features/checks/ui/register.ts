import type { PageFeature } from '@/kit/slots';

export const checks: PageFeature = { later: () => import('./later') };
