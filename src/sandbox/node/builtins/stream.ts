import { Buffer } from 'buffer';
import library from 'stream';
import type { Bytes } from '@/base/entries';
import { NOWHERE, type Pipe } from '@/sandbox/kernel/calls';
import { fileError, missing, type Callback } from '@/sandbox/node/errors';
import { Handle, when } from '@/sandbox/node/loop';
import { kernel } from '@/sandbox/node/system';
import { asBuffer, bytesOf } from './buffer';

export const { Readable, Writable, Duplex, Transform, Stream } = library;
export type Readable = library.Readable;
export type Writable = library.Writable;
export type Duplex = library.Duplex;
export type Done = (error?: Error | null) => void;

const highWaterMarks = { bytes: 16 * 1024, objects: 16 };

// The library's browser entry is `Readable`, and has no bridge to web streams.
export const stream = Object.assign(Stream, {
  getDefaultHighWaterMark: (objects: boolean) => highWaterMarks[objects ? 'objects' : 'bytes'],
  ...missing('stream', 'setDefaultHighWaterMark duplexPair'),
});
Object.assign(Readable, {
  fromWeb: (web: AsyncIterable<unknown>, options?: object) =>
    Readable.from(web, { objectMode: false, ...options }),
  toWeb(source: Readable) {
    const chunks = source[Symbol.asyncIterator]();
    return new ReadableStream({
      async pull(controller) {
        const { done, value } = await chunks.next();
        if (done) controller.close();
        else
          controller.enqueue(
            Buffer.isBuffer(value) && !source.readableObjectMode ? new Uint8Array(value) : value,
          );
      },
      cancel: () => void source.destroy(),
    });
  },
});
Object.assign(Writable, {
  fromWeb(web: WritableStream, options?: object) {
    const writer = web.getWriter();
    return new Writable({
      ...options,
      write: (chunk, _, done) => when(writer.write(chunk), () => done(), done as Callback),
      final: (done) => when(writer.close(), () => done(), done as Callback),
    });
  },
  toWeb: (target: Writable) =>
    new WritableStream({
      write: (chunk) =>
        new Promise<void>((resolve, reject) =>
          target.write(chunk, (error) => (error ? reject(error) : resolve())),
        ),
      close: () => new Promise<void>((resolve) => target.end(resolve)),
      abort: (reason: Error) => void target.destroy(reason),
    }),
});
Object.assign(Duplex, {
  fromWeb: (pair: { readable: never; writable: never }) =>
    Duplex.from({ readable: Readable.fromWeb(pair.readable), writable: Writable.fromWeb(pair.writable) }),
  toWeb: (both: Duplex) => ({ readable: Readable.toWeb(both), writable: Writable.toWeb(both) }),
});

async function buffered(source: AsyncIterable<string | Uint8Array>): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of source) chunks.push(bytesOf(chunk));
  return Buffer.concat(chunks);
}

type Source = Parameters<typeof buffered>[0];

export const consumers = {
  buffer: buffered,
  text: async (source: Source) => new TextDecoder().decode(await buffered(source)),
  json: async (source: Source): Promise<unknown> => JSON.parse(await consumers.text(source)),
  arrayBuffer: async (source: Source) => bytesOf(await buffered(source)).buffer,
  blob: async (source: Source) => new Blob([bytesOf(await buffered(source))]),
};

/** A stream over one or two of the kernel's pipes. It keeps the process alive while it waits for one. */
export class PipeStream extends Duplex {
  bytesRead = 0;
  bytesWritten = 0;
  protected from?: Pipe;
  protected to?: Pipe;
  protected readonly handle = new Handle();
  private isReading = false;

  constructor(
    options: library.DuplexOptions & { readable?: boolean; writable?: boolean } = {},
    from?: Pipe,
    to?: Pipe,
  ) {
    super(options);
    [this.from, this.to] = [from, to];
  }

  static reading(pipe: Pipe): PipeStream {
    return new PipeStream({ writable: false }, pipe);
  }

  static writing(pipe: Pipe): PipeStream {
    return new PipeStream({ readable: false }, undefined, pipe);
  }

  ref(): this {
    this.handle.ref();
    return this;
  }

  unref(): this {
    this.handle.unref();
    return this;
  }

  override _read(): void {
    if (this.from === undefined || this.isReading) return;
    this.isReading = true;
    this.handle.activate(true);
    when(kernel.receive(this.from), (chunks) => {
      this.isReading = false;
      this.handle.activate(false);
      if (this.destroyed) return;
      this.onActivity();
      if (chunks.length === 0) return void (this.push(null), this.read(0));
      const chunk = chunks.length === 1 ? asBuffer(chunks[0] as Bytes) : Buffer.concat(chunks as Bytes[]);
      this.bytesRead += chunk.length;
      this.push(chunk);
    });
  }

  override _write(chunk: Uint8Array, _: string, done: Done): void {
    const pending = new Handle().activate(true);
    const end = (error?: unknown): void => {
      pending.activate(false);
      done(error as Error | undefined);
    };
    this.bytesWritten += chunk.length;
    this.onActivity();
    when(
      kernel.send(this.to ?? NOWHERE, bytesOf(chunk)),
      () => end(),
      (error) => end(fileError(error, 'write')),
    );
  }

  override _writev(chunks: { chunk: Uint8Array }[], done: Done): void {
    this._write(Buffer.concat(chunks.map(({ chunk }) => chunk)), 'buffer', done);
  }

  override _final(done: Done): void {
    void kernel.release(this.to ?? NOWHERE, 'write');
    done();
  }

  override _destroy(error: Error | null, done: Done): void {
    this.handle.activate(false);
    void kernel.release(this.from ?? NOWHERE, 'read');
    void kernel.release(this.to ?? NOWHERE, 'write');
    done(error);
  }

  protected onActivity(): void {}
}
