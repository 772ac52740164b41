import type { BlockingCalls, Calls, Self } from '@/sandbox/kernel/calls';
import { wholePath } from '@/sandbox/kernel/paths';
import type { Running } from '@/sandbox/process/connect';
import { OpenFiles } from '@/sandbox/process/open-files';

/** The version of Node whose behaviour this follows. */
export const VERSION = '22.20.0';
export const EXEC_PATH = '/usr/bin/node';

// A worker is one process, so these are set once, before any of the program's code runs.
export let self: Self;
export let kernel: Calls;
export let known: Running['known'];
export let files: OpenFiles;
let blocking: BlockingCalls;
let directory: string;

export function attach(running: Running): void {
  ({ self, kernel, blocking, known } = running);
  files = new OpenFiles(blocking);
  directory = self.directory;
}

/** The kernel, for a call that blocks. It has all that this process has written. */
export function now(): BlockingCalls {
  files.flush();
  return blocking;
}

export const cwd = (): string => directory;
export const whole = (path: string): string => wholePath(directory, path);

export function moveTo(path: string): void {
  directory = path;
}
