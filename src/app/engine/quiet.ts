/** Work that somebody waits for shares this lock, in every tab. A tab that closes lets go of it. */
const LOCK = 'deskhand:foreground';

/** The work has started already, so it never waits for the lock. */
export function giveWayTo(work: Promise<unknown>): void {
  const ended = Promise.allSettled([work]);
  void navigator.locks.request(LOCK, { mode: 'shared' }, () => ended);
}

export function untilQuiet(): Promise<void> {
  return navigator.locks.request(LOCK, () => {});
}
