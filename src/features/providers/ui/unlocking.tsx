import type { ReactElement } from 'react';
import { create } from 'zustand';
import { deferred } from '@/kit/slots';

const UnlockDialog = deferred(async () => (await import('./unlock')).UnlockDialog);

/** Holds what failed for want of a key, while the passphrase is asked for. */
export const useUnlocking = create<{ onUnlocked?: () => unknown }>(() => ({}));

export function Unlocking(): ReactElement {
  const { onUnlocked } = useUnlocking();
  const close = (): void => useUnlocking.setState({ onUnlocked: undefined });
  return <>{onUnlocked && <UnlockDialog onUnlocked={onUnlocked} onClose={close} />}</>;
}
