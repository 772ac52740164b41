const NAMES =
  'HUP INT QUIT ILL TRAP ABRT BUS FPE KILL USR1 SEGV USR2 PIPE ALRM TERM STKFLT CHLD CONT STOP TSTP TTIN TTOU URG XCPU XFSZ VTALRM PROF WINCH IO PWR SYS';

/** By their numbers on Linux. */
export const SIGNALS: Record<string, number> = Object.fromEntries(
  NAMES.split(' ').map((name, at) => [`SIG${name}`, at + 1]),
);

/** A process that does not trap one of these goes on. */
export const HARMLESS = ['0', 'SIGCHLD', 'SIGCONT', 'SIGURG', 'SIGWINCH'];
