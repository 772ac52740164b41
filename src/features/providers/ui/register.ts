import { deferred, type PageFeature } from '@/kit/slots';
import { ModelWays } from './model-ways';
import { receiveSignIn } from './sign-in';
import { Unlocking, useUnlocking } from './unlocking';

export const providers: PageFeature = {
  slots: {
    'shell.dialogs': Unlocking,
    'chat.chooseModel': ModelWays,
    'chat.keysLocked': deferred(async () => (await import('./unlock')).UnlockNotice),
    'chat.priceUnknown': deferred(async () => (await import('./price-notice')).PriceNotice),
  },
  actions: { 'keys.unlock': (onUnlocked) => useUnlocking.setState({ onUnlocked }) },
  start: receiveSignIn,
  later: () => import('./later'),
};
