import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { useEffect, type ReactElement } from 'react';
import { createPortal } from 'react-dom';
import { useLocation } from 'react-router';
import { create } from 'zustand';
import { Button, IconButton } from './button';
import { t } from './i18n';
import { Notice } from './notice';

const SHOWN_MS = 10_000;
const MAX_SHOWN = 3;
/** An error this young is about the change of page itself. */
const FRESH_MS = 1500;

export interface Toast {
  text: string;
  tone?: 'plain' | 'bad';
  action?: { label: string; run: () => void };
}

const useToasts = create<{ toasts: (Toast & { at: number })[] }>(() => ({ toasts: [] }));

const useDialogCount = create(() => 0);

/** For a dialog: while it is open, toasts move to the foot of the window, where they do not cover it. */
export function useToastsBelow(): void {
  useEffect(() => {
    useDialogCount.setState((count) => count + 1);
    return () => useDialogCount.setState((count) => count - 1);
  }, []);
}

export function dismissText(text: string | undefined): void {
  useToasts
    .getState()
    .toasts.filter((toast) => toast.text === text)
    .forEach(dismiss);
}

function dismiss(toast: Toast): void {
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((other) => other !== toast) }));
}

/** An error stays until it is dismissed, or the user goes to another page. */
export function showToast(given: Toast): void {
  const toast = { ...given, at: Date.now() };
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter(({ text }) => text !== toast.text), toast].slice(-MAX_SHOWN),
  }));
  if (toast.tone !== 'bad') setTimeout(() => dismiss(toast), SHOWN_MS);
}

export function Toasts(): ReactElement {
  const toasts = useToasts((state) => state.toasts);
  const isBelow = useDialogCount() > 0;
  const { pathname } = useLocation();
  useEffect(() => {
    for (const toast of useToasts.getState().toasts)
      if (toast.tone === 'bad' && Date.now() - toast.at > FRESH_MS) dismiss(toast);
  }, [pathname]);
  // A dialog covers the app, and hides from screen readers all but live regions. Its errors must still get through.
  return createPortal(
    <div
      aria-live="polite"
      className={clsx(
        'fixed left-1/2 z-50 w-[min(28rem,calc(100vw-2rem))] -translate-x-1/2 space-y-2 *:shadow-lg',
        isBelow ? 'bottom-3' : 'top-14',
      )}
    >
      {toasts.map((toast) => (
        <Notice key={toast.text} tone={toast.tone} text={toast.text}>
          {toast.action && (
            <Button
              onClick={() => {
                dismiss(toast);
                toast.action?.run();
              }}
            >
              {toast.action.label}
            </Button>
          )}
          <IconButton icon={X} label={t('common.dismiss')} onClick={() => dismiss(toast)} />
        </Notice>
      ))}
    </div>,
    document.body,
  );
}
