import { useRef, useState } from 'react';
import { attempt } from './attempt';

/** `attempt`, one at a time: a double click runs it once. */
export function useTask(): [busy: boolean, start: (work: () => Promise<unknown>) => void] {
  const [busy, setBusy] = useState(false);
  const running = useRef(false);
  function start(work: () => Promise<unknown>): void {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    void attempt(work).finally(() => {
      running.current = false;
      setBusy(false);
    });
  }
  return [busy, start];
}
