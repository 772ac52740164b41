import { clsx } from 'clsx';
import type { ReactElement, ReactNode } from 'react';
import { t } from '@/kit/i18n';
import { Pane } from '@/kit/states';

interface SplitProps {
  panel: ReactNode;
  /** For a panel that matters more than the canvas, such as one with a diff. */
  wide?: boolean;
  children: ReactNode;
}

/** The canvas, with a panel beside it, or on a phone below it. */
export function Split({ panel, wide, children }: SplitProps): ReactElement {
  return (
    <div className="flex min-h-0 flex-1 max-lg:flex-col">
      <div className="flex min-h-0 min-w-0 flex-1 flex-col">
        <Pane>{children}</Pane>
      </div>
      <aside
        aria-label={t('workflow.panel')}
        className={clsx(
          'relative space-y-4 overflow-y-auto p-4 max-lg:border-t lg:border-l',
          wide ? 'max-lg:h-2/3 lg:w-3/5' : 'max-lg:h-1/2 lg:w-96',
        )}
      >
        <Pane>{panel}</Pane>
      </aside>
    </div>
  );
}
