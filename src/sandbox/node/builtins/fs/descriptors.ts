import { Buffer } from 'buffer';
import type { Bytes } from '@/base/entries';
import { NOWHERE } from '@/sandbox/kernel/calls';
import { SystemError } from '@/sandbox/kernel/errors';
import { asBuffer, bytesOf } from '@/sandbox/node/builtins/buffer';
import { writeTo } from '@/sandbox/node/builtins/process';
import { coded, fileError, wrongType } from '@/sandbox/node/errors';
import { holding } from '@/sandbox/node/loop';
import { files, kernel, now, self } from '@/sandbox/node/system';
import { OPEN, OpenFile } from '@/sandbox/process/open-files';
import { at } from './paths';
import { statsOf, type Stats } from './stats';

/** A file, or one of the three standard streams, or `/dev/null`. */
type Target = OpenFile | 0 | 1 | 2 | null;

export const DEVICES: Record<string, Target> = {
  '/dev/null': null,
  '/dev/stdin': 0,
  '/dev/stdout': 1,
  '/dev/stderr': 2,
};

const open = new Map<number, Target>([
  [0, 0],
  [1, 1],
  [2, 2],
]);
let lastFd = 16;
/** What has come from the standard input and was not asked for yet. */
let input: Uint8Array = new Uint8Array();

export function flagsOf(flags: string | number): number {
  if (typeof flags === 'number') return flags;
  if (!/^(r|rs|sr|wx?|xw|a[xs]?|[xs]a)\+?$/.test(flags))
    throw coded('ERR_INVALID_ARG_VALUE', `The argument 'flags' is invalid. Received '${flags}'`, TypeError);
  const has = (letter: string, bits: number): number => (flags.includes(letter) ? bits : 0);
  const access = flags.includes('+') ? OPEN.O_RDWR : flags.includes('r') ? OPEN.O_RDONLY : OPEN.O_WRONLY;
  return (
    access |
    has('w', OPEN.O_CREAT | OPEN.O_TRUNC) |
    has('a', OPEN.O_CREAT | OPEN.O_APPEND) |
    has('x', OPEN.O_EXCL)
  );
}

export function on<T>(syscall: string, fd: unknown, work: (target: Target) => T): T {
  if (typeof fd !== 'number') throw wrongType('fd', 'of type number', fd);
  try {
    const target = open.get(fd);
    if (target === undefined) throw new SystemError('EBADF');
    return work(target);
  } catch (error) {
    throw fileError(error, syscall);
  }
}

const placed = (position: unknown): number | undefined =>
  (typeof position === 'number' || typeof position === 'bigint') && position >= 0
    ? Number(position)
    : undefined;

function readFrom(target: Target, length: number, position?: number): Uint8Array {
  if (target instanceof OpenFile) {
    const bytes = target.read(length, position ?? target.position);
    if (position === undefined) target.position += bytes.length;
    return bytes;
  }
  if (target !== 0) return new Uint8Array();
  if (input.length === 0) input = Buffer.concat(now().receive(self.stdio[0] ?? NOWHERE) as Bytes[]);
  const bytes = input.subarray(0, length);
  input = input.subarray(length);
  return bytes;
}

function writeInto(target: Target, bytes: Uint8Array, position?: number): number {
  if (target instanceof OpenFile) {
    target.write(bytes, position ?? target.position);
    if (position === undefined) target.position += bytes.length;
  } else if (target) writeTo(target, bytes);
  return bytes.length;
}

/** Reading the standard input would block until this settles. Undefined if it would not block. */
export function inputAwaited(fd: unknown): Promise<void> | undefined {
  if (open.get(fd as number) !== 0 || input.length > 0) return undefined;
  return holding(kernel.readable(self.stdio[0] ?? NOWHERE));
}

export function readRest(fd: number): Buffer {
  const chunks: Uint8Array[] = [];
  for (let chunk; (chunk = on('read', fd, (target) => readFrom(target, 16 * 1024 * 1024))).length > 0;)
    chunks.push(chunk.slice());
  return Buffer.concat(chunks);
}

interface Span {
  offset?: number;
  length?: number;
  position?: unknown;
}

function spanOf(
  view: ArrayBufferView,
  [first, length, position]: unknown[],
): { bytes: Buffer; position?: number } {
  if (!ArrayBuffer.isView(view))
    throw wrongType('buffer', 'an instance of Buffer, TypedArray, or DataView', view);
  const span = (typeof first === 'object' && first ? first : { offset: first, length, position }) as Span;
  const offset = span.offset ?? 0;
  return {
    bytes: asBuffer(view).subarray(offset, offset + (span.length ?? view.byteLength)),
    position: placed(span.position),
  };
}

const nothing = (syscall: string) => (fd: number) => on(syscall, fd, () => files.flush());

/** Each is the blocking form of the function of its name. */
export const descriptorCalls = {
  open: (path: unknown, flags?: string | number | null): number =>
    at('open', path, (whole) => {
      open.set(
        ++lastFd,
        Object.hasOwn(DEVICES, whole) ? (DEVICES[whole] ?? null) : files.add(whole, flagsOf(flags ?? 'r')),
      );
      return lastFd;
    }),
  close: (fd: number) =>
    on('close', fd, (target) => {
      open.delete(fd);
      if (target instanceof OpenFile) files.close(target);
    }),
  read(fd: number, view: ArrayBufferView, ...span: unknown[]): number {
    const { bytes, position } = spanOf(view, span);
    const read = on('read', fd, (target) => readFrom(target, bytes.length, position));
    bytes.set(read);
    return read.length;
  },
  write(fd: number, data: string | ArrayBufferView, ...span: unknown[]): number {
    const { bytes, position } =
      typeof data === 'string'
        ? { bytes: bytesOf(data, span[1] as BufferEncoding), position: placed(span[0]) }
        : spanOf(data, span);
    return on('write', fd, (target) => writeInto(target, bytes, position));
  },
  readv: (fd: number, views: ArrayBufferView[], position?: number | null): number => {
    const start = placed(position);
    return views.reduce(
      (sum, view) =>
        sum + descriptorCalls.read(fd, view, 0, view.byteLength, start === undefined ? null : start + sum),
      0,
    );
  },
  writev: (fd: number, views: ArrayBufferView[], position?: number | null): number =>
    on('write', fd, (target) => writeInto(target, Buffer.concat(views.map(asBuffer)), placed(position))),
  fstat: (fd: number, options?: { bigint?: boolean }): Stats =>
    on('fstat', fd, (target) => {
      if (!(target instanceof OpenFile))
        return statsOf({ kind: 'pipe', real: '', size: 0, modifiedAt: 0 }, options?.bigint);
      return statsOf(
        { kind: 'file', real: target.path, modifiedAt: 0, ...now().stat(target.path), size: target.size },
        options?.bigint,
      );
    }),
  ftruncate: (fd: number, size = 0) =>
    on('ftruncate', fd, (target) => {
      if (target instanceof OpenFile) target.resize(size);
    }),
  futimes: (fd: number, _: unknown, modified: Date | number) =>
    on('futime', fd, (target) => {
      if (target instanceof OpenFile) now().touch(target.path, millisecondsOf(modified));
    }),
  fsync: nothing('fsync'),
  fdatasync: nothing('fdatasync'),
  // There are no permissions or owners to change.
  fchmod: nothing('fchmod'),
  fchown: nothing('fchown'),
};

export function millisecondsOf(time: Date | number | string): number {
  return typeof time === 'object' ? time.getTime() : Number(time) * 1000;
}
