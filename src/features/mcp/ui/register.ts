import type { PageFeature } from '@/kit/slots';
import { Exposure } from './exposure';
import { receiveSignIn } from './sign-in';

export const mcp: PageFeature = {
  slots: { 'shell.notices': Exposure },
  start: receiveSignIn,
  later: () => import('./later'),
};
