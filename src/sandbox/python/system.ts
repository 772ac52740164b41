import type { PyodideAPI } from 'pyodide';
import type { PyBuffer } from 'pyodide/ffi';
import { parentOf } from '@/base/paths';
import { decodeText } from '@/base/text';
import { NOWHERE, type Command, type Condition } from '@/sandbox/kernel/calls';
import { SystemError } from '@/sandbox/kernel/errors';
import type { Wheel } from '@/sandbox/kernel/protocol';
import { SIGNALS } from '@/sandbox/kernel/signals';
import type { Running } from '@/sandbox/process/connect';
import { STAND_INS } from '@/sandbox/kernel/stand-in-names';
import { OpenFiles } from '@/sandbox/process/open-files';
import { Descriptors } from './descriptors';
import { createErrors, type Emscripten } from './emscripten';
import type { Venv } from './environment';
import { mountFiles } from './files';
import { nameOfSignal, Signals } from './signals';

declare const FileReaderSync: new () => { readAsArrayBuffer: (blob: Blob) => ArrayBuffer };

/** The other side is `runtime/system.py`. */
export interface System {
  /** Takes and gives JSON. */
  call: (request: string) => string;
  readWheel: (index: number, start: number, end: number) => Uint8Array;
  /** The bytecode of an installed package's `source`, as it was stored at the path `cache`. */
  recall: (source: string, cache: string) => Uint8Array | undefined;
  remember: (source: string, cache: string, bytecode: PyBuffer) => void;
}

export const emscriptenOf = (pyodide: PyodideAPI): Emscripten =>
  (pyodide as unknown as { _module: Emscripten })._module;

/** Makes this interpreter a process of the kernel. */
export function connect(
  pyodide: PyodideAPI,
  { self, kernel, blocking, known }: Running,
  { venv, wheels }: { venv?: Venv; wheels: Wheel[] },
): System & { files: OpenFiles } {
  const emscripten = emscriptenOf(pyodide);
  const files = new OpenFiles(blocking);
  const errors = createErrors(emscripten);
  const signals = new Signals(pyodide, kernel);
  const descriptors = new Descriptors(emscripten, files, errors, signals);
  const children = new Set<number>();
  let umask = 0o22;
  let commands: string[] | undefined;

  function askForCommands(): string[] {
    const earlier = known.recall(STAND_INS, 'commands') as string[] | undefined;
    if (earlier) return earlier;
    const listing = { argv: ['sh', '--list-commands'], directory: '/', env: {}, stdin: NOWHERE };
    const names = decodeText(blocking.run(listing).stdout).split('\n').filter(Boolean);
    // They come with Deskhand, as the stand-ins do.
    blocking.remember(STAND_INS, 'commands', names);
    return names;
  }

  descriptors.install(self.stdio);
  mountFiles(emscripten, {
    self,
    files,
    errors,
    moment: () => (children.size > 0 ? ++descriptors.turns : descriptors.turns),
    isInterpreter: (path) => /\/python[\d.]*$/.test(path) && parentOf(path) === `${venv?.root}/bin`,
    commands: () => (commands ??= askForCommands()),
    umask: () => umask,
    warn: (text) => blocking.send(self.stdio[2] ?? NOWHERE, new TextEncoder().encode(text)),
  });

  const calls = errors.guard({
    spawn(command: Command, fds: number[]) {
      const pid = descriptors.lend(fds, (stdio) => blocking.spawn({ ...command, stdio }));
      children.add(pid);
      return pid;
    },
    /** Those of the descriptors and processes that are ready. */
    wait(reading: number[], writing: number[], pids: number[], seconds: number | null) {
      const conditions = [
        ...reading.map((fd) => descriptors.conditionOf(fd, 'read')),
        ...writing.map((fd) => descriptors.conditionOf(fd, 'write')),
        ...pids.map((pid): Condition => ['ended', pid]),
      ];
      const milliseconds = conditions.includes(null) ? 0 : (seconds ?? Infinity) * 1000;
      const holding = descriptors.wait(
        conditions.filter((one) => one !== null),
        milliseconds,
      );
      const ready = conditions.map((one) => one === null || holding.shift());
      return [...[reading, writing, pids].map((ids) => ids.filter(() => ready.shift())), signals.take()];
    },
    /** The status of a child that has ended, as waitpid(2) packs it. */
    reap(pid: number) {
      const { code, signal } = blocking.wait(pid);
      children.delete(pid);
      descriptors.turns++;
      return signal ? SIGNALS[signal] : (code & 0xff) << 8;
    },
    kill(pid: number, number: number) {
      files.flush();
      try {
        blocking.kill(pid, nameOfSignal(number));
      } catch (error) {
        // A child that has ended is there until it is waited for.
        if (!children.has(pid)) throw error;
      }
    },
    exit(code: number) {
      files.flush();
      blocking.exit({ code: code & 0xff });
    },
    umask(mask: number) {
      const last = umask;
      umask = mask;
      return last;
    },
    trap: (numbers: number[]) => signals.trap(numbers),
    alarm: (seconds: number, every: number) => signals.setAlarm(seconds, every),
    hint: (text: string) => blocking.note(text, 'on failure'),
    set_blocking: (fd: number, blocks: boolean) => descriptors.setBlocking(fd, blocks),
    /** Why a call on this path failed, if a real system would have had no such cause. */
    explain(path: string | null) {
      try {
        if (path) blocking.stat(path);
      } catch (error) {
        if (error instanceof SystemError && error.reason) return error.reason;
      }
      return errors.reason;
    },
  });

  // A program may replace the global.
  const { parse, stringify } = JSON;
  return {
    files,
    call(request) {
      const [name, ...args] = parse(request) as [keyof typeof calls, ...never[]];
      try {
        return stringify({ value: (calls[name] as (...given: never[]) => unknown)(...args) ?? null });
      } catch (error) {
        if (!(error instanceof emscripten.FS.ErrnoError)) throw error;
        return stringify({ errno: (error as Error & { errno: number }).errno });
      }
    },
    recall: (source, cache) => known.recall(source, cache) as Uint8Array | undefined,
    remember: (source, cache, bytecode) => void kernel.remember(source, cache, bytecode.toJs()),
    readWheel: (index, start, end) =>
      new Uint8Array(
        new FileReaderSync().readAsArrayBuffer(wheels[index]?.file.slice(start, end) ?? new Blob()),
      ),
  };
}
