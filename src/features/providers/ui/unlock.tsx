import { useState, type ReactElement } from 'react';
import { Button } from '@/kit/button';
import { Dialog } from '@/kit/dialog';
import { invoke } from '@/kit/engine';
import { Input } from '@/kit/field';
import { t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { useTask } from '@/kit/use-task';

/** No form of its own, so that it can stand inside one. */
export function UnlockNotice({ onUnlocked }: { onUnlocked?: () => void }): ReactElement {
  const [passphrase, setPassphrase] = useState('');
  const [busy, start] = useTask();
  const unlock = (): void => start(() => invoke('unlock_keys', { passphrase }).then(onUnlocked));
  return (
    <Notice tone="warn" text={t('keys.locked')}>
      <Input
        type="password"
        aria-label={t('keys.passphrase')}
        placeholder={t('keys.passphrase')}
        className="h-7! w-44!"
        value={passphrase}
        onChange={({ target }) => setPassphrase(target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
          event.preventDefault();
          unlock();
        }}
      />
      <Button variant="primary" disabled={busy} onClick={unlock}>
        {t('keys.unlock')}
      </Button>
    </Notice>
  );
}

export function UnlockDialog({
  onUnlocked,
  onClose,
}: {
  onUnlocked: () => unknown;
  onClose: () => void;
}): ReactElement {
  return (
    <Dialog holdsTyping title={t('keys.unlock')} onClose={onClose}>
      <UnlockNotice onUnlocked={() => (onClose(), onUnlocked())} />
    </Dialog>
  );
}
