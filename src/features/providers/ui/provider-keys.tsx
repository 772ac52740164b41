import { useLiveQuery } from 'dexie-react-hooks';
import { useEffect, useState, type ReactElement } from 'react';
import { DeskhandError } from '@/base/errors';
import { VAULT } from '@/core/models/records';
import { attempt } from '@/kit/attempt';
import { Button } from '@/kit/button';
import { ConfirmDialog } from '@/kit/confirm-dialog';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { Field, Input } from '@/kit/field';
import { FormDialog } from '@/kit/form-dialog';
import { t } from '@/kit/i18n';
import { useTask } from '@/kit/use-task';
import { UnlockNotice } from './unlock';

function PassphraseDialog({ onClose }: { onClose: () => void }): ReactElement {
  const [passphrase, setPassphrase] = useState('');
  const [again, setAgain] = useState('');
  async function save(): Promise<void> {
    if (passphrase !== again) throw new DeskhandError('passphrases_differ', 'The two passphrases differ.');
    await invoke('set_passphrase', { passphrase });
  }
  const secret = { type: 'password', required: true, autoComplete: 'new-password' };
  return (
    <FormDialog title={t('keys.set')} label={t('keys.encrypt')} onSubmit={save} onClose={onClose}>
      <Field label={t('keys.passphrase')} hint={t('keys.setHint')}>
        <Input {...secret} minLength={8} onChange={({ target }) => setPassphrase(target.value)} />
      </Field>
      <Field label={t('keys.again')}>
        <Input {...secret} onChange={({ target }) => setAgain(target.value)} />
      </Field>
    </FormDialog>
  );
}

/** The passphrase for the API keys. */
export function ProviderKeys(): ReactElement | null {
  const sealed = useLiveQuery(async () => (await db.secrets.where({ id: VAULT }).count()) > 0);
  const [open, setOpen] = useState<boolean>();
  const [dialog, setDialog] = useState<'set' | 'erase' | null>(null);
  const [busy, start] = useTask();
  useEffect(() => {
    if (sealed && !dialog) void attempt(async () => setOpen((await invoke('get_key_state', {})) === 'open'));
  }, [sealed, dialog]);
  if (sealed === undefined) return null;
  const close = (): void => setDialog(null);
  return (
    <section aria-label={t('keys.title')} className="space-y-2 border-t pt-5">
      <h2 className="font-semibold">{t('keys.title')}</h2>
      <p className="text-muted">{t(sealed ? 'keys.sealed' : 'keys.plain')}</p>
      {sealed && open === false && <UnlockNotice onUnlocked={() => setOpen(true)} />}
      <div className="flex flex-wrap gap-2">
        {(!sealed || open) && (
          <Button onClick={() => setDialog('set')}>{t(sealed ? 'keys.change' : 'keys.set')}</Button>
        )}
        {sealed && open && (
          <>
            <Button onClick={() => start(() => invoke('lock_keys', {}).then(() => setOpen(false)))}>
              {t('keys.lock')}
            </Button>
            <Button
              disabled={busy}
              onClick={() => start(() => invoke('set_passphrase', { passphrase: null }))}
            >
              {t('keys.remove')}
            </Button>
          </>
        )}
        {sealed && open === false && <Button onClick={() => setDialog('erase')}>{t('keys.forgot')}</Button>}
      </div>
      {dialog === 'set' && <PassphraseDialog onClose={close} />}
      {dialog === 'erase' && (
        <ConfirmDialog
          title={t('keys.erase')}
          text={t('keys.eraseText')}
          label={t('keys.erase')}
          onConfirm={() => invoke('erase_keys', {})}
          onClose={close}
        />
      )}
    </section>
  );
}
