import { Pencil } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { CheckSetup } from '@/features/checks/contract';
import { attempt } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import { invoke } from '@/kit/engine';
import { Field, Textarea } from '@/kit/field';
import { FormDialog } from '@/kit/form-dialog';
import { t } from '@/kit/i18n';
import { useUnsaved } from '@/kit/use-unsaved';

export function Unrunnable({ setup: { unrunnable } }: { setup: CheckSetup }): ReactElement | null {
  if (unrunnable.length === 0) return null;
  return <p className="text-warn">{t('checks.unrunnable', { names: unrunnable.join(t('checks.comma')) })}</p>;
}

export function EditChecks({ setup: { id, commands, isSaved } }: { setup: CheckSetup }): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const [typed, type] = useUnsaved(`${id}:checks`);
  const text = typed ?? commands.join('\n');
  async function save(lines: string[] | null): Promise<void> {
    await invoke('set_checks', { id, commands: lines });
    type(null);
    setOpen(false);
  }
  return (
    <>
      <IconButton icon={Pencil} label={t('checks.edit')} onClick={() => setOpen(true)} />
      {isOpen && (
        <FormDialog
          title={t('checks.edit')}
          onSubmit={() => save(text.split('\n').filter((line) => line.trim()))}
          onClose={() => setOpen(false)}
        >
          <Field label={t('checks.commands')} hint={t('checks.commandsHint')}>
            <Textarea
              autoFocus
              spellCheck={false}
              className="font-mono"
              placeholder="npm test"
              value={text}
              onChange={(event) => type(event.target.value)}
            />
          </Field>
          {isSaved && <Button onClick={() => attempt(() => save(null))}>{t('checks.useProposed')}</Button>}
        </FormDialog>
      )}
    </>
  );
}
