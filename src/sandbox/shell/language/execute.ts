import { baseName } from '@/base/paths';
import { SystemError } from '@/sandbox/kernel/errors';
import { interpreterOf } from '@/sandbox/kernel/launch';
import { wholePath } from '@/sandbox/kernel/paths';
import { runChild } from '@/sandbox/shell/io/children';
import { causeOf, NULL_DEVICE } from '@/sandbox/shell/io/files';
import { release } from '@/sandbox/shell/io/streams';
import { toBytes, toText } from '@/sandbox/shell/io/text';
import type { Process } from '@/sandbox/shell/program';
import { consoleScript } from '@/sandbox/shell/python-tools';
import {
  checkSignal,
  complain,
  Fatal,
  holding,
  Leave,
  newShell,
  unlessEnded,
  type Builtin,
  type Shell,
} from './state';

/** For these, 1 is an answer, such as "no match". */
const FAILS_WITH_2 = /^([ef]?grep|rg|diff|cmp|sort|ls|g?awk|make|jq|expr|test|\[|(ba)?sh)$/;
const GATHERED_LENGTH = 32 * 1024;
const BROKEN_PIPE = 128 + 13;

/** Runs a builtin or one of the shell's programs. Its output is sent on in batches, and before anything else happens. */
export async function runInside(
  shell: Shell,
  program: Builtin,
  [name = '', ...args]: string[],
): Promise<number> {
  const { session, streams, signal } = shell;
  let gathered = '';
  let timer: ReturnType<typeof setTimeout> | undefined;
  let failure: unknown;

  function write(number: number, data: string | Uint8Array): void {
    if (data.length === 0 || signal.aborted) return;
    const output = streams.get(number)?.output;
    if (!output && number === 1) throw new SystemError('EBADF');
    output?.write(typeof data === 'string' ? toBytes(data) : data);
  }
  function flush(): void {
    clearTimeout(timer);
    const text = gathered;
    [gathered, timer] = ['', undefined];
    if (failure) throw failure;
    write(1, text);
  }
  const flushLater = (): void =>
    void Promise.resolve()
      .then(flush)
      .catch((error: unknown) => (failure = error));

  let env: Process['env'] | undefined;
  const { kernel, create, scratch, mounts } = session;
  const process: Process = {
    kernel,
    create,
    scratch,
    mounts,
    name,
    args,
    streams,
    signal,
    directory: shell.directory,
    get env() {
      return (env ??= shell.variables.exported());
    },
    stdin: streams.get(0)?.input ?? NULL_DEVICE.input,
    stdout(data) {
      if (typeof data !== 'string') return (flush(), write(1, data));
      gathered += data;
      if (failure || gathered.length > GATHERED_LENGTH) flush();
      else timer ??= setTimeout(flushLater);
    },
    stderr: (data) => (flush(), write(2, data)),
    async drain() {
      await session.breathe();
      await streams.get(1)?.output?.drain();
      checkSignal(signal);
    },
    async start(argv, changes = {}) {
      flush();
      const start = { directory: shell.directory, signal, depth: shell.depth + 1, ...changes };
      const child = newShell(
        session,
        { ...start, streams: holding(streams, changes.streams) },
        changes.env ?? process.env,
      );
      // A shell knows these two without being given them, but what it starts must not.
      for (const name of ['PATH', 'PWD'])
        if (changes.env && !(name in changes.env)) child.variables.declare(name).flags = '';
      try {
        return await execute(child, argv);
      } finally {
        for (const stream of child.streams.values()) await release(stream);
      }
    },
  };
  try {
    try {
      return await program(process, shell);
    } finally {
      flush();
      await streams.get(1)?.output?.drain();
    }
  } catch (error) {
    if (error instanceof Leave || error instanceof Fatal) throw error;
    const isBuiltin = Object.hasOwn(session.builtins, name);
    if (error instanceof SystemError && error.code === 'EPIPE') {
      if (isBuiltin) throw new Leave('exit', BROKEN_PIPE);
      return BROKEN_PIPE;
    }
    const subject = error instanceof SystemError && error.path && !error.reason ? `${error.path}: ` : '';
    complain(shell, `${isBuiltin ? 'bash: ' : ''}${name}: ${subject}${causeOf(error)}`);
    return FAILS_WITH_2.test(name) ? 2 : 1;
  }
}

/** The name of the shell's own program that this path stands for. */
function programAt({ session }: Shell, path: string): string | undefined {
  const name = /^(?:\/usr)?\/bin\/([^/]+)$/.exec(path)?.[1] ?? '';
  return Object.hasOwn(session.programs, name) ? name : undefined;
}

/** The files that the name stands for, along `PATH`. */
async function* locate(shell: Shell, name: string): AsyncGenerator<string> {
  const places = name.includes('/')
    ? ['']
    : (shell.variables.get('PATH') ?? '').split(':').map((place) => `${place || '.'}/`);
  for (const place of places) {
    const path = wholePath(shell.directory, place + name);
    // The links to a virtual environment's Python are among those that the browser cannot see.
    if (programAt(shell, path) || (!place && interpreterOf(name))) yield place + name;
    else if (!/^(\/usr)?\/bin\/$/.test(place) && (await shell.kernel.find(path))?.kind === 'file')
      yield place + name;
  }
}

/** The command of a Python package, which counts as being on the `PATH`. */
async function installedAs(shell: Shell, name: string): Promise<Builtin | undefined> {
  const place = { ...shell.session, directory: shell.directory, env: shell.variables.exported() };
  return name.includes('/') ? undefined : consoleScript(place, name);
}

/** As `locate`, for a command that only tells where another is. */
export async function* placesOf(shell: Shell, name: string): AsyncGenerator<string> {
  let isFound = false;
  for await (const path of locate(shell, name)) yield ((isFound = true), path);
  if (!isFound && (await installedAs(shell, name))) yield `/usr/bin/${name}`;
}

/** As `execvp` and `#!` do. Only Node and Python need a process of their own. */
export async function execute(shell: Shell, argv: string[]): Promise<number> {
  const { kernel, session, directory, streams, signal } = shell;
  const [name = '', ...args] = argv;
  const { value: typed } = (await locate(shell, name).next()) as { value?: string };
  if (typed === undefined) {
    const installed = await installedAs(shell, name);
    if (installed) return runInside(shell, installed, argv);
    const isDirectory = name.includes('/') && (await kernel.find(wholePath(directory, name)));
    if (!name.includes('/')) session.onMissing(name);
    complain(
      shell,
      `bash: ${name}: ${isDirectory ? 'Is a directory' : name.includes('/') ? 'No such file or directory' : 'command not found'}`,
    );
    return isDirectory ? 126 : 127;
  }
  const path = wholePath(directory, typed);
  const spawn = (): Promise<number> =>
    runChild(kernel, { argv, directory, env: shell.variables.exported() }, streams, signal);
  if (interpreterOf(name)) return spawn();
  const own = programAt(shell, path);
  const program = own && session.programs[own];
  if (program) {
    const running = runInside(shell, program, [own, ...args]);
    // These pass a signal on, and end when what they started has.
    return /^((ba)?sh|env|timeout|np[mx]|pnpm|yarn)$/.test(own) ? running : unlessEnded(signal, running);
  }
  const start = toText((await kernel.read(path, 0, 256)) ?? new Uint8Array());
  if (start.includes('\0')) {
    complain(shell, `bash: ${name}: it is a native program, which a tab cannot run.`);
    return 126;
  }
  // pip writes this where the path of Python is long or has a space. After its third line, the file is Python's.
  if (start.startsWith("#!/bin/sh\n'''exec' ")) return execute(shell, ['python3', typed, ...args]);
  const [interpreter = '', ...words] = /^#!\s*(?:\S*\/env\s+(?:-S\s+)?)?(.*)/
    .exec(start)?.[1]
    ?.trim()
    .split(/\s+/) ?? ['bash'];
  if (interpreterOf(interpreter)) return spawn();
  const known = programAt(shell, `/bin/${baseName(interpreter)}`);
  if (shell.depth++ > 200) throw new Error(`${name}: too many levels of interpreters`);
  return execute(shell, [known ? `/bin/${known}` : baseName(interpreter), ...words, typed, ...args]).finally(
    () => shell.depth--,
  );
}
