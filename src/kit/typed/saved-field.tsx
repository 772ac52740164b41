import { clsx } from 'clsx';
import { useState, type ComponentProps, type ReactElement } from 'react';
import { Button } from '@/kit/button';
import { Field, Input, Textarea } from '@/kit/field';
import { t } from '@/kit/i18n';
import { ChangedMeanwhile, discardWithUndo } from './notices';
import { useTyped, type Typed } from './use-typed';

interface SavedOnLeaving {
  typed: Typed<{ text: string }>;
  save: () => void;
  control: ReturnType<Typed<{ text: string }>['bind']> & {
    'aria-invalid': boolean;
    onFocus: () => void;
    onBlur: () => void;
  };
  /** Goes below the field: why its text is not saved, and the ways on. */
  status: ReactElement | null;
}

/** `onSave` throws if the text cannot be taken. */
export function useSavedOnLeaving(
  key: string,
  value: string,
  onSave: (text: string) => unknown,
): SavedOnLeaving {
  const typed = useTyped(key, { text: value });
  const [hasFocus, setFocus] = useState(false);
  const [isSaving, setSaving] = useState(false);
  const { isTyped, fault, changed, values } = typed;
  function save(): void {
    if (!isTyped) return;
    setSaving(true);
    // The failure is shown below the field.
    void typed
      .save(() => onSave(values.text))
      .catch(() => {})
      .finally(() => setSaving(false));
  }
  const unsaved = isTyped && (fault || !(hasFocus || isSaving)) && (
    <div className="mt-1 flex flex-wrap items-center gap-x-2 text-xs">
      {/* The field shows where the fault is, so the validator's path and marks are left out. */}
      <p
        role={fault ? 'alert' : 'status'}
        className={clsx('whitespace-pre-line wrap-anywhere', fault ? 'text-bad' : 'text-warn')}
      >
        {fault?.replace(/✖ |\n\s*→ at .*/g, '') ?? t('typed.unsaved')}
      </p>
      <Button variant="ghost" onClick={save}>
        {t(fault ? 'common.tryAgain' : 'common.save')}
      </Button>
      <Button variant="ghost" onClick={() => discardWithUndo(typed)}>
        {t('typed.discard')}
      </Button>
    </div>
  );
  return {
    typed,
    save,
    control: {
      ...typed.bind('text'),
      'aria-invalid': fault !== undefined,
      onFocus: () => setFocus(true),
      onBlur() {
        setFocus(false);
        save();
      },
    },
    status: changed.length > 0 ? <ChangedMeanwhile typed={typed} onKeep={save} /> : unsaved || null,
  };
}

interface SavedFieldProps extends Pick<
  ComponentProps<'input'>,
  'list' | 'placeholder' | 'type' | 'min' | 'max' | 'step'
> {
  label: string;
  hint?: string;
  /** The key that its typing is kept under. */
  keep: string;
  value: string;
  /** Makes it a text area. */
  rows?: number;
  code?: boolean;
  /** Throws if the text cannot be taken. It then stays in the field, with the cause below. */
  onSave: (text: string) => unknown;
}

/** A labelled field that is saved on leaving it, and a single line also on Enter. */
export function SavedField({
  label,
  hint,
  keep,
  value,
  rows,
  code,
  onSave,
  ...input
}: SavedFieldProps): ReactElement {
  const { save, control, status } = useSavedOnLeaving(keep, value, onSave);
  const font = clsx(code && 'font-mono text-xs');
  return (
    <div>
      <Field label={label} hint={hint}>
        {rows ? (
          <Textarea
            rows={rows}
            spellCheck={!code}
            placeholder={input.placeholder}
            className={clsx(font, 'field-sizing-content max-h-96')}
            style={{ minHeight: `${rows + 1}lh` }}
            {...control}
          />
        ) : (
          <Input
            className={font}
            onKeyDown={({ key, nativeEvent }) => key === 'Enter' && !nativeEvent.isComposing && save()}
            {...input}
            {...control}
          />
        )}
      </Field>
      {status}
    </div>
  );
}
