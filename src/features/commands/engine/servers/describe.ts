import type { Server, ServerEnding } from '@/features/commands/contract';

export const IDLE_MINUTES = 15;
export const FLOOD = { megabytes: 8, seconds: 10 };
const TOLD_LOG = 2000;

function causeOf(ending: ServerEnding): string {
  switch (ending.why) {
    case 'stopped':
      return 'it was stopped';
    case 'unwatched':
      return `nobody used it for ${IDLE_MINUTES} minutes`;
    case 'tabClosed':
      return 'its tab was closed or reloaded';
    case 'flood':
      return `it printed more than ${FLOOD.megabytes} MB within ${FLOOD.seconds} s`;
    case 'exited':
      return `it exited with code ${ending.exitCode}`;
    case 'silent':
      return `no port answered over HTTP within ${ending.seconds} s`;
    case 'failed':
      return ending.cause;
  }
}

/** For the model. */
export function describeServer({ command, state, ending, port, log }: Server, logLength = TOLD_LOG): string {
  const cause = ending && causeOf(ending);
  const said = {
    starting: 'is starting.',
    running: `answers at http://localhost:${port}/`,
    broken: `did not come up again after a change: ${cause}. It tries again after the next change.`,
    ended: `has ended: ${cause}.`,
  }[state];
  const end = log.trimEnd().slice(-logLength).toWellFormed();
  return `\`${command}\` ${said}${end && `\nIts log${end.length < log.trimEnd().length ? ' ends with' : ''}:\n${end}`}`;
}
