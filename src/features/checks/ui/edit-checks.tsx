import { Pencil } from 'lucide-react';
import type { ReactElement } from 'react';
import type { CheckSetup } from '@/features/checks/contract';
import { attempt } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import { invoke } from '@/kit/engine';
import { Field, Textarea } from '@/kit/field';
import { FormDialog } from '@/kit/form-dialog';
import { t } from '@/kit/i18n';
import { useReopened, useTyped } from '@/kit/typed/use-typed';

export function Unrunnable({ setup: { unrunnable } }: { setup: CheckSetup }): ReactElement | null {
  if (unrunnable.length === 0) return null;
  return <p className="text-warn">{t('checks.unrunnable', { names: unrunnable.join(t('checks.comma')) })}</p>;
}

export function EditChecks({ setup: { id, commands, isSaved } }: { setup: CheckSetup }): ReactElement {
  const [isOpen, setOpen] = useReopened(`${id}:checks`);
  const typed = useTyped(`${id}:checks`, { text: commands.join('\n') });
  const lines = typed.values.text.split('\n').filter((line) => line.trim());
  async function takeProposed(): Promise<void> {
    await invoke('set_checks', { id, commands: null });
    typed.discard();
    setOpen(false);
  }
  return (
    <>
      <IconButton icon={Pencil} label={t('checks.edit')} onClick={() => setOpen(true)} />
      {isOpen && (
        <FormDialog
          title={t('checks.edit')}
          typed={typed}
          onSubmit={() => invoke('set_checks', { id, commands: lines })}
          onClose={() => setOpen(false)}
        >
          <Field label={t('checks.commands')} hint={t('checks.commandsHint')}>
            <Textarea
              autoFocus
              spellCheck={false}
              className="font-mono"
              placeholder="npm test"
              {...typed.bind('text')}
            />
          </Field>
          {isSaved && <Button onClick={() => attempt(takeProposed)}>{t('checks.useProposed')}</Button>}
        </FormDialog>
      )}
    </>
  );
}
