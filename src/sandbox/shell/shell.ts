import { Buffer } from 'buffer';
import { Bash, defineCommand, getCommandNames, type Command } from 'just-bash/browser';
import { LIVE, liveOutput } from '@/sandbox/kernel/live-output';
import { exitCodeOf, toBytes, type Process, type Program } from '@/sandbox/kernel/program';
import { node } from '@/sandbox/node/node';
import { pip, python, sqlite3 } from '@/sandbox/python/python';
import { tar, unzip, zip } from './archives';
import { createShellFiles } from './files';
import { git } from './git-command';
import { patch } from './patch';
import { rg } from './rg';

const PROGRAMS: Record<string, Program> = {
  python,
  python3: python,
  pip,
  pip3: pip,
  node,
  sqlite3,
  git,
  rg,
  zip,
  unzip,
  tar,
  patch,
};

const COMMANDS = [...new Set([...getCommandNames(), ...Object.keys(PROGRAMS)])].sort();

const INSTEAD: [missing: RegExp, advice: string][] = [
  [
    /^(npm|npx|pnpm|yarn|bun|deno|tsc|tsx|ts-node|jest|vitest)$/,
    '`node file.ts` and `node --test` run JavaScript and TypeScript.',
  ],
  [/^(curl|wget|ssh|scp|ping|nc)$/, 'The sandbox has no network.'],
  [/^(pytest|uv|poetry|conda)$/, 'Use `pip install`, and `python -m <module>`.'],
];

function adviceOn(name: string): string {
  const advice = INSTEAD.find(([missing]) => missing.test(name))?.[1];
  return `${advice ? `${advice} ` : ''}This shell runs in the browser, and has these commands: ${COMMANDS.join(' ')}\n`;
}

function asCommand(name: string, program: Program, shell: Process): Command {
  return defineCommand(name, async (args, context) => {
    const out: Uint8Array[] = [];
    const errors: Uint8Array[] = [];
    const sink = (chunks: Uint8Array[]): Process['stdout'] =>
      context.env.has(LIVE) ? shell.stdout : (data) => chunks.push(toBytes(data));
    const exitCode = await exitCodeOf(name, program, {
      ...shell,
      args,
      directory: context.cwd,
      env: { ...shell.env, ...context.exportedEnv },
      stdin: toBytes(context.stdin as unknown as string, 'latin1'),
      stdout: sink(out),
      stderr: sink(errors),
    });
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

export async function runShell(source: string, shell: Process): Promise<number> {
  let missing: string | undefined;
  function print(data: string | Uint8Array): void {
    missing ??= /^bash: (\S+): command not (found|available)/m.exec(
      Buffer.from(toBytes(data.slice(0, 10_000))).toString(),
    )?.[1];
    shell.stdout(data);
  }
  const bash = new Bash({
    fs: createShellFiles({ host: shell.host, commands: () => COMMANDS, print }),
    cwd: shell.directory,
    env: shell.env,
    customCommands: Object.entries(PROGRAMS).map(([name, program]) => asCommand(name, program, shell)),
    // The frame around this worker is the defence, and the host keeps the time.
    defenseInDepth: false,
    executionLimits: { maxLoopIterations: Infinity, maxCommandCount: Infinity },
  });
  bash.registerTransformPlugin(liveOutput(source, Object.keys(PROGRAMS)));
  // Raw, or the indentation of Python in quotes would be stripped.
  const { stdout, stderr, exitCode } = await bash.exec(source.replaceAll('\r\n', '\n'), { rawScript: true });
  print(stdout + stderr);
  if (missing) shell.stdout(adviceOn(missing));
  return exitCode;
}
