import { Buffer } from 'buffer';
import { Bash, defineCommand, getCommandNames, type Command } from 'just-bash/browser';
import type { Bytes } from '@/base/entries';
import { baseName } from '@/base/paths';
import { KERNEL, NOWHERE, type Calls, type Pipe, type Status } from '@/sandbox/kernel/calls';
import { wholePath } from '@/sandbox/kernel/paths';
import type { Running } from '@/sandbox/process/connect';
import { tar, unzip, zip } from './archives';
import { createShellFiles } from './files';
import { git } from './git-command';
import { LIVE, liveOutput } from './live-output';
import { PACKAGE_MANAGERS } from './package-managers';
import { patch } from './patch';
import { exitCodeOf, quoted, toBytes, type Process, type Program } from './program';
import { PYTHON_TOOLS } from './python-tools';
import { rg } from './rg';

const started =
  (name: string): Program =>
  (process) =>
    process.start([name, ...process.args]);

const PROGRAMS: Record<string, Program> = {
  python: started('python'),
  python3: started('python3'),
  node: started('node'),
  ...PACKAGE_MANAGERS,
  ...PYTHON_TOOLS,
  git,
  rg,
  zip,
  unzip,
  tar,
  patch,
};

const COMMANDS = [...new Set([...getCommandNames(), ...Object.keys(PROGRAMS)])].sort();

const INSTEAD: [missing: RegExp, advice: string][] = [
  [/^(tsc|eslint|prettier|mocha|jest|vitest)$/, "Run the project's own copy through `npx`."],
  [/^(bun|deno|tsx|ts-node)$/, '`node file.ts` runs TypeScript.'],
  [/^(curl|wget|ssh|scp|ping|nc)$/, 'The sandbox has no network.'],
  [/^conda$/, 'Use `pip install`, and `python -m <module>`.'],
];

function adviceOn(name: string): string {
  const advice = INSTEAD.find(([missing]) => missing.test(name))?.[1];
  return `${advice ? `${advice} ` : ''}This shell runs in the browser, and has these commands: ${COMMANDS.join(' ')}\n`;
}

type Shell = Omit<Process, 'args' | 'stdin' | 'start'> & { pipes: { stdout: Pipe; stderr: Pipe } };

function asCommand(name: string, program: Program, shell: Shell): Command {
  return defineCommand(name, async (args, context) => {
    const out: Uint8Array[] = [];
    const errors: Uint8Array[] = [];
    const { [LIVE]: isLive, ...env } = { ...context.exportedEnv, [LIVE]: context.env.has(LIVE) };
    const process: Process = {
      ...shell,
      args,
      env,
      directory: context.cwd,
      stdin: toBytes(context.stdin as unknown as string, 'latin1'),
      ...(!isLive && {
        stdout: (data) => out.push(toBytes(data)),
        stderr: (data) => errors.push(toBytes(data)),
      }),
      async start(argv, changes) {
        const { directory, stdin } = process;
        const ran = await shell.kernel.run({
          argv,
          directory,
          env,
          stdin,
          ...changes,
          ...(isLive && shell.pipes),
        });
        if (ran.stopped) throw new Error('it wrote more than a pipe of this shell can hold.');
        process.stdout(ran.stdout);
        process.stderr(ran.stderr);
        return ran.code;
      },
    };
    const exitCode = await exitCodeOf(name, program, process);
    const stdout = Buffer.concat(out).toString('latin1');
    return {
      stdout,
      stdoutKind: 'bytes',
      stdoutEncoding: 'binary',
      stderr: Buffer.concat(errors).toString(),
      exitCode,
    };
  });
}

/** This shell takes its whole input at the start. A pipe that nothing was written to yet is closed, so a later write fails. */
async function readInput(kernel: Calls, pipe: Pipe): Promise<Buffer> {
  const all: Bytes[] = [];
  if (!(await kernel.isIdle(pipe)))
    for (let chunks; (chunks = (await kernel.receive(pipe)) as Bytes[]).length > 0;) all.push(...chunks);
  await kernel.release(pipe, 'read');
  return Buffer.concat(all);
}

/** The commands that packages have put on the `PATH`. */
async function launchersOn(kernel: Calls, directory: string, path = ''): Promise<string[]> {
  const places = path.split(':').filter((place) => place.endsWith('node_modules/.bin'));
  const listings = await Promise.all(places.map((place) => kernel.list(wholePath(directory, place))));
  return listings.flatMap((entries) => entries?.map(({ name }) => name) ?? []);
}

export async function runShell({ self, kernel }: Running): Promise<Status> {
  const { argv, directory, env, stdio, scratch, mounts } = self;
  const [input = NOWHERE, output = NOWHERE, errors = NOWHERE] = stdio;
  const [name = '', flag, script = '', ...rest] = argv;
  // Python asks, so that `shutil.which` and `subprocess` know them.
  if (name === 'sh' && flag === '--list-commands')
    return kernel.send(output, toBytes(COMMANDS.join('\n'))).then(() => ({ code: 0 }));
  const isScript = /^(ba)?sh$/.test(baseName(name)) && flag === '-c' && rest.length === 0;
  if (
    !isScript &&
    !COMMANDS.includes(name.replace(/^(\/usr)?\/bin\//, '')) &&
    !(await kernel.find(wholePath(directory, name)))
  )
    return { code: 127, missing: true };
  const source = isScript
    ? script
    : [name.replace(/^(\/usr)?\/bin\//, ''), ...argv.slice(1)].map(quoted).join(' ');

  let missing: string | undefined;
  const writer = (pipe: Pipe) => (data: string | Uint8Array) => {
    const bytes = toBytes(data);
    if (bytes.length === 0) return;
    missing ??= /^bash: (\S+): command not (found|available)/m.exec(
      Buffer.from(bytes.subarray(0, 10_000)).toString(),
    )?.[1];
    kernel.send(pipe, bytes).catch(() => kernel.exit({ code: 128 + 13, signal: 'SIGPIPE' }));
  };
  const [stdout, stderr] = [writer(output), writer(errors)];
  const shell: Shell = {
    kernel,
    directory,
    env,
    scratch,
    mounts,
    stdout,
    stderr,
    pipes: { stdout: output, stderr: errors },
  };
  const launchers = await launchersOn(kernel, directory, env.PATH);
  const programs = { ...Object.fromEntries(launchers.map((one) => [one, started(one)])), ...PROGRAMS };
  const bash = new Bash({
    fs: createShellFiles({
      kernel,
      commands: () => [...COMMANDS, ...launchers],
      print: stdout,
      complain: stderr,
    }),
    cwd: directory,
    env: { ...env, PATH: '/usr/bin:/bin' },
    customCommands: Object.entries(programs).map(([one, program]) =>
      asCommand(
        one,
        (process) =>
          program({
            ...process,
            start: (args, changes) =>
              process.start(args, { env: { ...process.env, PATH: env.PATH ?? '' }, ...changes }),
          }),
        shell,
      ),
    ),
    // The frame around this worker is the defence, and the host keeps the time.
    defenseInDepth: false,
    executionLimits: { maxLoopIterations: Infinity, maxCommandCount: Infinity },
  });
  bash.registerTransformPlugin(liveOutput(source, (one) => Object.hasOwn(programs, one)));
  const stdin = (await readInput(kernel, input)).toString('latin1');
  // Raw, or the indentation of Python in quotes would be stripped.
  const result = await bash.exec(source.replaceAll('\r\n', '\n'), {
    rawScript: true,
    stdin,
    stdinKind: 'bytes',
  });
  stdout(result.stdout);
  stderr(result.stderr);
  if (missing && self.parent === KERNEL) stderr(adviceOn(missing));
  return { code: result.exitCode };
}
