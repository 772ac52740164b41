import { causeOf } from '@/sandbox/shell/io/files';
import { release } from '@/sandbox/shell/io/streams';
import { complain, Leave, type Shell } from './state';

const MAX_DEPTH = 200;

async function statusOf(shell: Shell, work: () => Promise<number>): Promise<number> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Leave) return error.what === 'exit' || error.what === 'return' ? error.value : 0;
    complain(shell, `bash: ${causeOf(error)}`);
    return 1;
  }
}

/** Runs the whole life of a shell that holds its streams: the work, its traps, and letting go of the streams. */
export async function inSubshell(shell: Shell, work: () => Promise<number>): Promise<number> {
  let code = await statusOf(shell, async () => {
    if (shell.depth > MAX_DEPTH) throw new Error(`shells cannot be nested more than ${MAX_DEPTH} deep here.`);
    return work();
  });
  const received = shell.signal.aborted ? [String(shell.signal.reason)] : [];
  for (const name of received[0] === 'SIGKILL' ? [] : [...received, 'EXIT']) {
    const action = shell.traps.get(name);
    if (!action) continue;
    Object.assign(shell, { status: code, signal: new AbortController().signal });
    code = await statusOf(shell, () => shell.session.run(shell, action).then(() => code));
  }
  for (const stream of shell.streams.values())
    code = await statusOf(shell, () => release(stream).then(() => code));
  return code;
}
