import type { PageFeature } from '@/kit/slots';
import { Exposure } from './exposure';

export const mcp: PageFeature = { slots: { 'shell.notices': Exposure }, later: () => import('./later') };
