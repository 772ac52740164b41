import { KERNEL, NOWHERE, type Status } from '@/sandbox/kernel/calls';
import type { Running } from '@/sandbox/process/connect';
import { gatherWrites } from './io/files';
import { kernelInput, kernelOutput, type Stream } from './io/streams';
import { toBytes } from './io/text';
import { BUILTINS } from './language/builtins';
import { execute, placesOf } from './language/execute';
import { runScript } from './language/interpreter';
import { complain, newShell, type Session, type Shell } from './language/state';
import { inSubshell } from './language/subshell';
import { adviceOn, PROGRAMS } from './programs';

const BREATH_MS = 20;
/** How long a job in the background may go on after its script has ended. */
const LAST_JOBS_MS = 1000;

async function endJobs(shell: Shell): Promise<void> {
  const { jobs } = shell.session;
  const settle = (): Promise<unknown> =>
    Promise.race([
      Promise.all(jobs.map(({ ended }) => ended)),
      new Promise((resolve) => setTimeout(resolve, LAST_JOBS_MS)),
    ]);
  if (jobs.length > 0) await settle();
  const left = jobs.filter(({ code }) => code === undefined);
  for (const { text, stop } of left) {
    complain(
      shell,
      `bash: \`${text}\` was ended, because nothing outlives its command here. Use \`wait\` to let it finish.`,
    );
    stop('SIGKILL');
  }
  if (left.length > 0) await settle();
}

/** The process for every command that is not Node or Python. */
export async function runShell({ self, kernel }: Running): Promise<Status> {
  const { argv, directory, env, scratch, mounts, pid } = self;
  const [input = NOWHERE, output = NOWHERE, errors = NOWHERE] = self.stdio;
  // Python asks, so that `shutil.which` and `subprocess` know them.
  if (argv[0] === 'sh' && argv[1] === '--list-commands')
    return kernel.send(output, toBytes(Object.keys(PROGRAMS).join('\n'))).then(() => ({ code: 0 }));
  let missing: string | undefined;
  let breathedAt = Date.now();
  const session: Session = {
    ...gatherWrites(kernel),
    scratch,
    mounts,
    pid,
    programs: PROGRAMS,
    builtins: BUILTINS,
    jobs: [],
    run: runScript,
    onMissing: (name) => void (missing ??= name),
    breathe: () =>
      Date.now() - breathedAt < BREATH_MS
        ? undefined
        : kernel.isIdle(NOWHERE).then(() => (breathedAt = Date.now())),
  };
  const streams = new Map<number, Stream>([
    [0, { input: kernelInput(kernel, input) }],
    [1, { output: kernelOutput(kernel, output) }],
    [2, { output: kernelOutput(kernel, errors) }],
  ]);
  // A signal is passed on to the children, which would otherwise live on and hold the pipes.
  const stopping = new AbortController();
  void kernel.trap(['SIGHUP', 'SIGINT', 'SIGTERM']).then((signal) => stopping.abort(signal));
  const shell = newShell(session, { directory, streams, signal: stopping.signal, depth: 0 }, env);
  // Whatever the PATH is, there is a shell.
  const command = /^(ba)?sh$/.test(argv[0] ?? '') ? argv.with(0, `/bin/${argv[0]}`) : argv;
  const [name = ''] = command;
  if ((await placesOf(shell, name).next()).done) return { code: 127, missing: true };
  const code = await inSubshell(shell, () => execute(shell, command));
  await endJobs(shell);
  if (missing && code !== 0 && self.parent === KERNEL) complain(shell, adviceOn(missing));
  return { code, ...(stopping.signal.aborted && { signal: String(stopping.signal.reason) }) };
}
