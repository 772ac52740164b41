import { ChevronRight } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';

interface FoldProps {
  summary: ReactNode;
  defaultOpen?: boolean;
  /** Mounted only while open. */
  children: ReactNode;
}

export function Fold({ summary, defaultOpen = false, children }: FoldProps): ReactElement {
  const [open, setOpen] = useState(defaultOpen);
  return (
    <details
      open={open}
      onToggle={(event) => event.target === event.currentTarget && setOpen(event.currentTarget.open)}
    >
      <summary className="flex min-h-7 list-none items-center gap-2 rounded-md text-muted hover:text-ink">
        {summary}
        <ChevronRight className={open ? 'size-3.5 rotate-90' : 'size-3.5'} />
      </summary>
      {open && <div className="mt-1 mb-2 space-y-2">{children}</div>}
    </details>
  );
}
