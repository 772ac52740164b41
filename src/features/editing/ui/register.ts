import type { PageFeature } from '@/kit/slots';

export const editing: PageFeature = { later: () => import('./later') };
