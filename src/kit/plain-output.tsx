import type { ReactElement } from 'react';

export function PlainOutput({ text }: { text: string }): ReactElement {
  return (
    <pre
      tabIndex={0}
      className="max-h-80 overflow-auto rounded-lg border bg-sunken px-3 py-2 text-xs leading-5 whitespace-pre-wrap wrap-anywhere"
    >
      {text}
    </pre>
  );
}
