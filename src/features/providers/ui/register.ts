import { deferred, type PageFeature } from '@/kit/slots';
import { ModelWays } from './model-ways';
import { receiveSignIn } from './sign-in';

export const providers: PageFeature = {
  slots: {
    'chat.chooseModel': ModelWays,
    'chat.keysLocked': deferred(async () => (await import('./unlock')).UnlockNotice),
    'chat.priceUnknown': deferred(async () => (await import('./price-notice')).PriceNotice),
  },
  start: receiveSignIn,
  later: () => import('./later'),
};
