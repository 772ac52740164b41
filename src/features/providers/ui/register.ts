import { deferred, type PageFeature } from '@/kit/slots';
import { ModelWays } from './model-ways';
import { receiveSignIn } from './sign-in';

export const providers: PageFeature = {
  slots: {
    'chat.chooseModel': ModelWays,
    'chat.keysLocked': deferred(async () => (await import('./unlock')).UnlockNotice),
  },
  start: receiveSignIn,
  later: () => import('./later'),
};
