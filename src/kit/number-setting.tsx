import type { ReactElement } from 'react';
import { DeskhandError } from '@/base/errors';
import { t } from './i18n';
import { SavedField } from './typed/saved-field';

interface NumberSettingProps {
  label: string;
  hint: string;
  /** The key that its typing is kept under. */
  keep: string;
  min: number;
  max: number;
  /** Without it, only whole numbers are taken. */
  step?: string;
  value: number;
  onSave: (value: number) => Promise<unknown>;
}

/** Saved on Enter, and when the field is left. */
export function NumberSetting({ value, onSave, ...field }: NumberSettingProps): ReactElement {
  const { min, max, step } = field;
  function save(text: string): Promise<unknown> {
    const number = text.trim() ? Number(text) : NaN;
    if (number >= min && number <= max && (step || Number.isInteger(number))) return onSave(number);
    const cause = t(step ? 'typed.number' : 'typed.wholeNumber', { min, max });
    throw new DeskhandError('bad_input', cause, { cause });
  }
  return <SavedField type="number" value={String(value)} onSave={save} {...field} />;
}
