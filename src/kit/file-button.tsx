import { Upload } from 'lucide-react';
import { useRef, type ReactElement } from 'react';
import { Button } from './button';
import { Spinner } from './states';
import { useTask } from './use-task';

interface FileButtonProps {
  label: string;
  accept?: string;
  multiple?: boolean;
  disabled?: boolean;
  /** The button is busy until what this returns has settled. */
  onFiles: (files: [File, ...File[]]) => unknown;
}

export function FileButton({ label, disabled, onFiles, ...props }: FileButtonProps): ReactElement {
  const input = useRef<HTMLInputElement>(null);
  const [busy, start] = useTask();
  return (
    <>
      <Button disabled={disabled || busy} onClick={() => input.current?.click()}>
        {busy ? <Spinner /> : <Upload />}
        {label}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ target }) => {
          const [first, ...rest] = target.files ?? [];
          // Otherwise choosing the same file again would be no change.
          target.value = '';
          if (first) start(async () => onFiles([first, ...rest]));
        }}
        {...props}
      />
    </>
  );
}
