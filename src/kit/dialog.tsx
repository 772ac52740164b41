import type { Dialog as BaseDialog } from '@base-ui/react/dialog';
import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { IconButton } from './button';
import { t } from './i18n';
import { useToastsBelow } from './toasts';
import { useModule } from './use-module';

const load = async (): Promise<typeof BaseDialog> => (await import('@base-ui/react/dialog')).Dialog;

const TYPED_IN = 'textarea, select, input:not([type=checkbox], [type=radio], [type=file])';

interface DialogProps {
  title: string;
  wide?: boolean;
  actions?: ReactNode;
  /** A click beside it does not close it, since that would interrupt the typing. */
  holdsTyping?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is mounted. The focus starts in its first field. */
export function Dialog({ title, wide, actions, holdsTyping, onClose, children }: DialogProps): ReactNode {
  const Base = useModule(load);
  useToastsBelow();
  const content = useRef<HTMLDivElement>(null);
  // Base UI looks only after a child with `autoFocus` has taken the focus.
  const [opener] = useState(() => document.activeElement);
  function finalFocus(): HTMLElement | boolean {
    const { activeElement, body } = document;
    if (activeElement !== body && !activeElement?.closest('[role=dialog]')) return false;
    return opener instanceof HTMLElement && opener !== body && opener.isConnected ? opener : true;
  }
  if (!Base) return null;
  return (
    <Base.Root open disablePointerDismissal={holdsTyping} onOpenChange={onClose}>
      <Base.Portal>
        <Base.Backdrop className="fixed inset-0 z-30 bg-scrim" />
        <Base.Popup
          finalFocus={finalFocus}
          initialFocus={() => content.current?.querySelector<HTMLElement>(TYPED_IN) ?? content.current}
          className={clsx(
            'fixed top-[10dvh] left-1/2 z-30 flex max-h-[80dvh] w-[calc(100vw-2rem)] -translate-x-1/2 flex-col rounded-xl border bg-canvas shadow-xl outline-none',
            wide ? 'max-w-3xl' : 'max-w-md',
          )}
        >
          <div className="flex items-center justify-between gap-2 py-3 pr-3 pl-4">
            <Base.Title className="line-clamp-3 text-base font-semibold wrap-anywhere">{title}</Base.Title>
            <IconButton icon={X} label={t('common.close')} onClick={onClose} />
          </div>
          <div ref={content} tabIndex={-1} className="space-y-3 overflow-y-auto px-4 pb-4 outline-none">
            {children}
          </div>
          {actions && <div className="flex flex-wrap justify-end gap-2 border-t p-3">{actions}</div>}
        </Base.Popup>
      </Base.Portal>
    </Base.Root>
  );
}
