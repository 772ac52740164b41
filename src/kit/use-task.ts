import { useRef, useState } from 'react';
import { attempt } from './attempt';
import { dismissText, showToast, type Toast } from './toasts';

/** `attempt`, one at a time: a double click runs it once. A new try takes the last one's error away. */
export function useTask(): [busy: boolean, start: (work: () => Promise<unknown>) => void] {
  const [busy, setBusy] = useState(false);
  const running = useRef(false);
  const lastError = useRef<string>(undefined);
  function show(toast: Toast): void {
    lastError.current = toast.text;
    showToast(toast);
  }
  function start(work: () => Promise<unknown>): void {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    dismissText(lastError.current);
    void attempt(work, show).finally(() => {
      running.current = false;
      setBusy(false);
    });
  }
  return [busy, start];
}
