import { Buffer } from 'buffer';
import { Readable, Writable, type Done } from '@/sandbox/node/builtins/stream';
import { later } from '@/sandbox/node/loop';
import { descriptorCalls } from './descriptors';
import { optionsOf, textOf, type Encoded } from './paths';

interface Options {
  fd: number | { fd: number } | null;
  flags: string;
  start: number;
  end: number;
  autoClose: boolean;
  highWaterMark: number;
}

interface FileStream {
  path?: string;
  fd: number | null;
  flags: string;
  position?: number;
  end?: number;
  bytesRead: number;
  bytesWritten: number;
  open?: () => void;
}

type This = FileStream & Omit<Readable & Writable, 'end'>;

/** Does the work as input or output would, and hands its failure to `done`. */
function soon(done: Done, work: () => void): void {
  later(() => {
    try {
      work();
    } catch (error) {
      done(error as Error);
    }
  });
}

/** They are functions, not classes, because graceful-fs and its like call them on objects of their own. */
function define(
  name: string,
  Parent: typeof Readable | typeof Writable,
  usualFlags: string,
  methods: ThisType<This> & object,
): (path: unknown, options?: Encoded<Options>) => object {
  function FileStream(this: This, path: unknown, given?: Encoded<Options>): object {
    if (!(this instanceof FileStream)) return Reflect.construct(FileStream, [path, given]) as object;
    const {
      fd = null,
      flags = usualFlags,
      start,
      end,
      autoClose = true,
      encoding,
      ...rest
    } = optionsOf(given);
    Object.assign(
      this,
      { fd: typeof fd === 'object' ? (fd?.fd ?? null) : fd, flags, position: start },
      Parent === Readable ? { end, bytesRead: 0 } : { bytesWritten: 0 },
    );
    if (fd === null) this.path = textOf(path);
    const options = {
      highWaterMark: 64 * 1024,
      ...rest,
      autoDestroy: autoClose,
      [Parent === Readable ? 'encoding' : 'defaultEncoding']: encoding ?? undefined,
    };
    (Parent as unknown as (options: object) => void).call(this, options);
    return this;
  }
  const common: ThisType<This> & object = {
    constructor: FileStream,
    _construct(done: Done) {
      if (this.fd !== null) return done();
      soon(done, () => {
        const fd = (this.fd = descriptorCalls.open(this.path, this.flags));
        later(() => (done(), this.emit('open', fd), this.emit('ready')));
      });
    },
    _destroy(error: Error | null, done: Done) {
      soon(done, () => {
        if (this.fd !== null) descriptorCalls.close(this.fd);
        this.fd = null;
        later(() => done(error));
      });
    },
    close(callback?: () => void) {
      if (callback) this.once('close', callback);
      if (Parent === Readable) this.destroy();
      else Writable.prototype.end.call(this, undefined, 'utf8');
    },
  };
  FileStream.prototype = Object.assign(Object.create(Parent.prototype) as object, common, methods);
  Object.defineProperty(FileStream.prototype, 'pending', {
    get(this: This) {
      return this.fd === null;
    },
  });
  return Object.defineProperty(Object.setPrototypeOf(FileStream, Parent) as typeof FileStream, 'name', {
    value: name,
  }) as never;
}

export const ReadStream = define('ReadStream', Readable, 'r', {
  _read(size: number) {
    later(() => {
      if (this.fd === null) return;
      const left = (this.end ?? Infinity) + 1 - (this.position ?? this.bytesRead);
      const chunk = Buffer.alloc(Math.max(0, Math.min(size, left)));
      let count: number;
      try {
        count = descriptorCalls.read(this.fd, chunk, 0, chunk.length, this.position);
      } catch (error) {
        return void this.destroy(error as Error);
      }
      this.bytesRead += count;
      if (this.position !== undefined) this.position += count;
      this.push(count > 0 ? chunk.subarray(0, count) : null);
    });
  },
});

export const WriteStream = define('WriteStream', Writable, 'w', {
  _write(chunk: Buffer, _: string, done: Done) {
    soon(done, () => {
      this.bytesWritten += descriptorCalls.write(this.fd ?? -1, chunk, 0, chunk.length, this.position);
      if (this.position !== undefined) this.position += chunk.length;
      later(() => done());
    });
  },
});
