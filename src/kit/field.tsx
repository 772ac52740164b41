import { clsx } from 'clsx';
import { cloneElement, useId, type ComponentProps, type ReactElement } from 'react';

const CONTROL = 'rounded-md border bg-raised px-2.5';

export function Input({ className, ...props }: ComponentProps<'input'>): ReactElement {
  return (
    <input
      autoComplete="off"
      spellCheck={false}
      className={clsx(CONTROL, 'h-8 w-full min-w-0', className)}
      {...props}
    />
  );
}

export function Textarea({ className, ...props }: ComponentProps<'textarea'>): ReactElement {
  return <textarea rows={5} className={clsx(CONTROL, 'w-full py-2', className)} {...props} />;
}

interface SelectProps<Value> extends Omit<ComponentProps<'select'>, 'value' | 'onChange'> {
  value: Value;
  options: readonly Value[];
  labelOf: (value: Value) => string;
  onChange: (value: Value) => void;
}

export function Select<Value extends string>({
  options,
  labelOf,
  onChange,
  className,
  ...props
}: SelectProps<Value>): ReactElement {
  return (
    <select
      className={clsx(CONTROL, 'field-sizing-content h-8 max-w-full truncate pr-7', className)}
      onChange={(event) => onChange(event.target.value as Value)}
      {...props}
    >
      {options.map((option) => (
        <option key={option} value={option}>
          {labelOf(option)}
        </option>
      ))}
    </select>
  );
}

interface FieldProps {
  label: string;
  hint?: string;
  children: ReactElement<{ id?: string; 'aria-describedby'?: string }>;
}

export function Field({ label, hint, children }: FieldProps): ReactElement {
  const id = useId();
  return (
    <div className="flex flex-col items-start gap-1.5">
      <label htmlFor={id} className="font-medium">
        {label}
      </label>
      {cloneElement(children, { id, 'aria-describedby': hint && `${id}-hint` })}
      {hint && (
        <p id={`${id}-hint`} className="text-xs text-muted">
          {hint}
        </p>
      )}
    </div>
  );
}

export function Checkbox({ label, ...props }: ComponentProps<'input'> & { label: string }): ReactElement {
  return (
    <label className="inline-flex items-center gap-2">
      <input type="checkbox" {...props} />
      {label}
    </label>
  );
}

interface SearchFieldProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  onChange: (text: string) => void;
}

export function SearchField({ label, onChange, ...props }: SearchFieldProps): ReactElement {
  return (
    <Input
      type="search"
      aria-label={label}
      placeholder={label}
      onChange={({ target }) => onChange(target.value)}
      {...props}
    />
  );
}
