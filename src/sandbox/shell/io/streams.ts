import type { Bytes } from '@/base/entries';
import { concat } from '@/sandbox/kernel/bytes';
import type { Calls, Pipe } from '@/sandbox/kernel/calls';
import { SystemError } from '@/sandbox/kernel/errors';
import { toText } from './text';

const CAPACITY = 64 * 1024;
/** A real writer is usually done before its reader leaves, so a pipe breaks only for one that goes on. */
const GRACE_MS = 200;
const MAX_HELD_MEGABYTES = 256;

export function assertHoldable(size: number): void {
  if (size > MAX_HELD_MEGABYTES * 1024 * 1024)
    throw new SystemError('EFBIG', undefined, `The shell cannot hold more than ${MAX_HELD_MEGABYTES} MB.`);
}

/** Bytes that are read once. What one command leaves unread is there for the next. */
export class Input {
  private readonly chunks: Uint8Array[] = [];
  private asking?: Promise<void>;
  private ended = false;

  constructor(
    private readonly source: () => Promise<Uint8Array | null>,
    private readonly pipe?: Pipe,
  ) {}

  static of(bytes: Uint8Array): Input {
    const input = new Input(async () => null);
    input.unread(bytes);
    return input;
  }

  /** The kernel's pipe behind this input, if a child that reads from it would miss nothing. */
  get inheritable(): Pipe | undefined {
    return this.chunks.length === 0 && !this.asking ? this.pipe : undefined;
  }

  /** Waits for bytes, and takes none. False at the end. */
  async ready(): Promise<boolean> {
    while (this.chunks.length === 0 && !this.ended) {
      await (this.asking ??= this.source().then((chunk) => {
        this.asking = undefined;
        if (!chunk) this.ended = true;
        else if (chunk.length > 0) this.chunks.push(chunk);
      }));
    }
    return this.chunks.length > 0;
  }

  async read(): Promise<Uint8Array | null> {
    while (await this.ready()) {
      const chunk = this.chunks.shift();
      if (chunk) return chunk;
    }
    return null;
  }

  unread(bytes: Uint8Array): void {
    if (bytes.length > 0) this.chunks.unshift(bytes);
  }

  /** Up to and with the next `end`, which the last line may lack. */
  async line(end = '\n'): Promise<string | null> {
    const start: Uint8Array[] = [];
    let size = 0;
    for (let chunk; (chunk = this.chunks.shift() ?? (await this.read())); start.push(chunk)) {
      const after = chunk.indexOf(end.charCodeAt(0)) + 1;
      assertHoldable((size += chunk.length));
      if (after === 0) continue;
      this.unread(chunk.subarray(after));
      const last = chunk.subarray(0, after);
      return toText(start.length > 0 ? concat([...start, last]) : last);
    }
    return start.length > 0 ? toText(concat(start)) : null;
  }

  /** All the whole lines that have arrived, and at least one. */
  async lines(end = '\n'): Promise<string | null> {
    const first = await this.line(end);
    const [chunk] = this.chunks;
    const after = (chunk?.lastIndexOf(end.charCodeAt(0)) ?? -1) + 1;
    if (first === null || !chunk || after === 0) return first;
    this.chunks.shift();
    this.unread(chunk.subarray(after));
    return first + toText(chunk.subarray(0, after));
  }

  async all(limit = Infinity): Promise<Bytes> {
    const chunks: Uint8Array[] = [];
    for (let chunk, size = 0; size < limit && (chunk = await this.read()); size += chunk.length) {
      assertHoldable(size);
      chunks.push(chunk.subarray(0, limit - size));
      this.unread(chunk.subarray(limit - size));
    }
    return concat(chunks);
  }

  async text(): Promise<string> {
    return toText(await this.all());
  }
}

export interface Output {
  /** Throws `EPIPE` once nobody reads. */
  write: (bytes: Uint8Array) => void;
  /** Waits while the reader is behind. */
  drain: () => Promise<void>;
  /** The kernel's pipe behind it, for a child to inherit. */
  pipe?: Pipe;
}

/** What a descriptor stands for. It is closed when its last holder lets go. */
export interface Stream {
  input?: Input;
  output?: Output;
  isFile?: boolean;
  holders?: number;
  close?: () => Promise<void> | void;
}

export function hold(stream: Stream): Stream {
  stream.holders = (stream.holders ?? 0) + 1;
  return stream;
}

export async function release(stream?: Stream): Promise<void> {
  if (stream?.holders && --stream.holders === 0) await stream.close?.();
}

/** A pipe between two commands of this shell. */
export function createPipe(): { reading: Stream & { input: Input }; writing: Stream } {
  let chunks: Uint8Array[] = [];
  let size = 0;
  let ended = false;
  let abandonedAt: number | undefined;
  const waiting: (() => void)[] = [];
  const wake = (): void => waiting.splice(0).forEach((resolve) => resolve());
  const until = async (holds: () => boolean): Promise<void> => {
    while (!holds()) await new Promise<void>((resolve) => waiting.push(resolve));
  };
  const input = new Input(async () => {
    await until(() => chunks.length > 0 || ended);
    const taken = chunks;
    [chunks, size] = [[], 0];
    wake();
    return taken.length > 1 ? concat(taken) : (taken[0] ?? null);
  });
  const output: Output = {
    write(bytes) {
      if (abandonedAt && (size > CAPACITY || Date.now() - abandonedAt > GRACE_MS))
        throw new SystemError('EPIPE');
      assertHoldable((size += bytes.length));
      chunks.push(bytes);
      wake();
    },
    drain: () => until(() => size <= CAPACITY || abandonedAt !== undefined),
  };
  return {
    reading: { input, close: () => ((abandonedAt = Date.now()), wake()) },
    writing: { output, close: () => ((ended = true), wake()) },
  };
}

export function kernelInput(kernel: Calls, pipe: Pipe): Input {
  return new Input(async () => {
    const chunks = (await kernel.receive(pipe)) as Bytes[];
    return chunks.length > 0 ? concat(chunks) : null;
  }, pipe);
}

export function kernelOutput(kernel: Calls, pipe: Pipe): Output {
  let sent: Promise<unknown> = Promise.resolve();
  let unconfirmed = 0;
  let broken = false;
  return {
    pipe,
    write(bytes) {
      if (broken) throw new SystemError('EPIPE');
      unconfirmed += bytes.length;
      // A view would be sent with all of the buffer behind it.
      sent = kernel.send(pipe, bytes.length < bytes.buffer.byteLength ? bytes.slice() : bytes).then(
        () => (unconfirmed -= bytes.length),
        () => (broken = true),
      );
    },
    drain: async () => {
      if (unconfirmed > CAPACITY) await sent;
    },
  };
}
