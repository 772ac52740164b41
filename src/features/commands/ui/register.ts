import type { PageFeature } from '@/kit/slots';

export const commands: PageFeature = { later: () => import('./later') };
