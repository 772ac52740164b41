import { clsx } from 'clsx';
import { useState, type ChangeEvent, type ReactElement } from 'react';
import { toFailure } from '@/base/errors';
import { Field, Input, Textarea } from '@/kit/field';
import { describeFailure } from '@/kit/i18n';

interface TypedFieldProps {
  label: string;
  hint?: string;
  value: string;
  rows?: number;
  code?: boolean;
  list?: string;
  placeholder?: string;
  /** Throws if the text cannot be taken. It then stays in the field, with the cause below. */
  onSave: (text: string) => unknown;
}

/** A field that is stored on leaving it. A change from elsewhere never replaces typing. */
export function TypedField({
  label,
  hint,
  value,
  rows,
  code,
  onSave,
  ...input
}: TypedFieldProps): ReactElement {
  const [typed, setTyped] = useState<string | null>(null);
  const [fault, setFault] = useState('');
  async function save(): Promise<void> {
    try {
      if (typed !== null && typed !== value) await onSave(typed);
      setTyped((current) => (current === typed ? null : current));
      setFault('');
    } catch (error) {
      // The field shows where the fault is, so the validator's path and marks are left out.
      setFault(describeFailure(toFailure(error)).replace(/✖ |\n\s*→ at .*/g, ''));
    }
  }
  const props = {
    value: typed ?? value,
    className: code ? 'font-mono text-xs' : '',
    'aria-invalid': fault !== '',
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => setTyped(target.value),
    onBlur: save,
  };
  return (
    <div>
      <Field label={label} hint={hint}>
        {rows ? (
          <Textarea
            rows={rows}
            spellCheck={!code}
            {...props}
            className={clsx(props.className, 'field-sizing-content max-h-96')}
            style={{ minHeight: `${rows + 1}lh` }}
          />
        ) : (
          <Input
            {...input}
            {...props}
            onKeyDown={({ key, nativeEvent }) => key === 'Enter' && !nativeEvent.isComposing && save()}
          />
        )}
      </Field>
      {fault && (
        <p role="alert" className="mt-1 text-xs whitespace-pre-line text-bad">
          {fault}
        </p>
      )}
    </div>
  );
}
