import type { ComponentProps, ReactElement } from 'react';
import { Field, Input } from './field';

interface NumberSettingProps extends Pick<ComponentProps<'input'>, 'min' | 'max' | 'step'> {
  label: string;
  hint: string;
  value: number;
  onSave: (value: number) => void;
}

/** Saved on Enter, and when the field is left. */
export function NumberSetting({ label, hint, value, onSave, ...range }: NumberSettingProps): ReactElement {
  function save(input: HTMLInputElement): void {
    if (input.valueAsNumber !== value && input.reportValidity()) onSave(input.valueAsNumber);
  }
  return (
    <Field label={label} hint={hint}>
      <Input
        key={value}
        type="number"
        required
        defaultValue={value}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && save(currentTarget)}
        onBlur={({ target }) => save(target)}
        {...range}
      />
    </Field>
  );
}
