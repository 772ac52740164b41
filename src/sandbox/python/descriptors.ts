import type { Bytes } from '@/base/entries';
import { concat } from '@/sandbox/kernel/bytes';
import { NOWHERE, type BlockingCalls, type Condition, type Pipe } from '@/sandbox/kernel/calls';
import { SystemError } from '@/sandbox/kernel/errors';
import { CAPACITY } from '@/sandbox/kernel/pipes';
import { OPEN, type OpenFiles } from '@/sandbox/process/open-files';
import { attributesOf, type Emscripten, type Errors, type Stream } from './emscripten';
import type { Signals } from './signals';

type End = 'read' | 'write';
type PipeStream = Stream<{ pipe: Pipe; end: End; unread: Uint8Array }>;

/** A child can only be given a pipe. This stands between that pipe and a file that we have open. */
interface Relay {
  pipe: Pipe;
  /** The end that we hold. */
  end: End;
  file: Stream;
}

const O_NONBLOCK = 2048;
const FIFO = 0o10600;
const NULL_DEVICE = (1 << 8) | 3;
const STANDARD = ['/dev/stdin', '/dev/stdout', '/dev/stderr'];
const CHUNK_BYTES = CAPACITY / 2;

/** Python's pipes and standard streams, which are the kernel's, and the one place where it waits. */
export class Descriptors {
  /** Counts the times at which another process may have had its turn. */
  turns = 0;
  private readonly FS: Emscripten['FS'];
  private readonly kernel: BlockingCalls;
  private readonly relays = new Set<Relay>();
  /** How many descriptors there are for each end of a pipe. */
  private readonly users = new Map<string, number>();
  private readonly operations: object;

  constructor(
    private readonly emscripten: Emscripten,
    private readonly files: OpenFiles,
    private readonly errors: Errors,
    private readonly signals: Signals,
  ) {
    this.FS = emscripten.FS;
    this.kernel = files.kernel;
    this.operations = errors.guard({
      getattr: ({ node }: PipeStream) => attributesOf(node, 0, Date.now()),
      dup: (stream: PipeStream) => this.count(stream, 1),
      close: (stream: PipeStream) => this.count(stream, -1),
      read: (stream: PipeStream, memory: Int8Array, offset: number, length: number) => {
        const bytes = this.read(stream, length);
        memory.set(bytes, offset);
        return bytes.length;
      },
      write: (stream: PipeStream, memory: Int8Array, offset: number, length: number) =>
        this.write(stream, new Uint8Array(memory.buffer, memory.byteOffset + offset, length)),
    });
  }

  install(stdio: Pipe[]): void {
    const { FS, kernel } = this;
    for (const fd of [0, 1, 2]) this.open(stdio[fd] ?? NOWHERE, fd === 0 ? 'read' : 'write', fd);
    this.emscripten.PIPEFS.createPipe = () => {
      const pipe = kernel.pipe();
      return { readable_fd: this.open(pipe, 'read').fd, writable_fd: this.open(pipe, 'write').fd };
    };
    FS.unlink('/dev/tty');
    const { open } = FS;
    FS.open = (path, flags, mode) => {
      const fd = Number(/^\/dev\/fd\/(\d+)$/.exec(String(path))?.[1] ?? STANDARD.indexOf(path));
      return fd < 0 ? open(path, flags, mode) : FS.dupStream(FS.getStreamChecked(fd));
    };
  }

  setBlocking(fd: number, blocks: boolean): void {
    const stream = this.FS.getStreamChecked(fd);
    stream.flags = blocks ? stream.flags & ~O_NONBLOCK : stream.flags | O_NONBLOCK;
  }

  /** Calls `start` with a pipe for each of a child's three descriptors. */
  lend<T>(fds: number[], start: (stdio: Pipe[]) => T): T {
    const made: Relay[] = [];
    const streams = fds.map((fd) => this.FS.getStreamChecked(fd));
    const stdio = streams.map((stream, at) => {
      if (this.isPipe(stream)) return stream.shared.pipe;
      if (stream.node.rdev === NULL_DEVICE) return NOWHERE;
      const end = at === 0 ? 'write' : 'read';
      const same = made.find((relay) => relay.end === end && relay.file.shared === stream.shared);
      if (same) return same.pipe;
      const relay: Relay = { pipe: this.kernel.pipe(), end, file: this.FS.dupStream(stream) };
      made.push(relay);
      this.relays.add(relay);
      return relay.pipe;
    });
    this.files.flush();
    try {
      return start(stdio);
    } finally {
      for (const { pipe, end } of made) this.kernel.release(pipe, end === 'read' ? 'write' : 'read');
    }
  }

  /** What has to hold for a read or a write not to wait. Null if it never would. */
  conditionOf(fd: number, wanted: End): Condition | null {
    const stream = this.FS.getStreamChecked(fd);
    if (!this.isPipe(stream) || stream.shared.unread.length > 0) return null;
    const { pipe, end } = stream.shared;
    return [end === 'read' ? 'readable' : wanted === 'write' ? 'writable' : 'broken', pipe];
  }

  /** Says which conditions hold. None does if the time is up, or a signal has come. */
  wait(conditions: Condition[], milliseconds = Infinity): boolean[] {
    const deadline = performance.now() + milliseconds;
    for (;;) {
      this.files.flush();
      const relays = [...this.relays];
      const left = Math.min(Math.max(0, deadline - performance.now()), this.signals.patience);
      const holding = this.kernel.select(
        [
          ...relays.map(({ pipe, end }): Condition => [end === 'read' ? 'readable' : 'writable', pipe]),
          ...conditions,
        ],
        Math.ceil(left),
      );
      this.turns++;
      for (const relay of relays) if (holding.shift()) this.forward(relay);
      if (holding.includes(true) || performance.now() >= deadline || this.signals.isPending) return holding;
    }
  }

  private forward(relay: Relay): void {
    const { FS, kernel } = this;
    const { pipe, end, file } = relay;
    const bytes = end === 'read' ? concat(kernel.receive(pipe) as Bytes[]) : new Uint8Array(CHUNK_BYTES);
    const count = (end === 'read' ? FS.write : FS.read)(file, bytes, 0, bytes.length);
    try {
      if (count > 0) return end === 'write' ? kernel.send(pipe, bytes.slice(0, count)) : undefined;
    } catch (error) {
      // A child need not read its input.
      if (!(error instanceof SystemError)) throw error;
    }
    this.relays.delete(relay);
    kernel.release(pipe, end);
    FS.close(file);
  }

  private isPipe(stream: Stream): stream is PipeStream {
    return stream.stream_ops === this.operations;
  }

  private open(pipe: Pipe, end: End, fd?: number): Stream {
    const node = new this.FS.FSNode(this.emscripten.PIPEFS.root, `pipe:${pipe}`, FIFO);
    const flags = end === 'read' ? OPEN.O_RDONLY : OPEN.O_WRONLY;
    const shared = { pipe, end, flags, position: 0, unread: new Uint8Array() };
    const stream = this.FS.createStream({ node, shared, seekable: false, stream_ops: this.operations }, fd);
    this.count(stream as PipeStream, 1);
    return stream;
  }

  private count({ shared: { pipe, end } }: PipeStream, change: number): void {
    const users = (this.users.get(`${end} ${pipe}`) ?? 0) + change;
    this.users.set(`${end} ${pipe}`, users);
    if (users > 0) return;
    this.files.flush();
    this.kernel.release(pipe, end);
  }

  /** Whether the kernel's own waiting would do, which saves a call. */
  private canBlock({ flags }: Stream): boolean {
    return !(flags & O_NONBLOCK) && this.relays.size === 0 && !this.signals.areTrapped;
  }

  private await(stream: PipeStream, kind: Condition[0]): void {
    const blocks = !(stream.flags & O_NONBLOCK);
    if (!this.wait([[kind, stream.shared.pipe]], blocks ? Infinity : 0)[0])
      throw this.errors.of(blocks ? 'EINTR' : 'EAGAIN');
  }

  private read(stream: PipeStream, length: number): Uint8Array {
    const { shared } = stream;
    if (shared.unread.length === 0 && length > 0) {
      if (!this.canBlock(stream)) this.await(stream, 'readable');
      this.files.flush();
      shared.unread = concat(this.kernel.receive(shared.pipe) as Bytes[]);
      this.turns++;
    }
    const { unread } = shared;
    shared.unread = unread.subarray(length);
    return unread.subarray(0, length);
  }

  private write(stream: PipeStream, bytes: Uint8Array): number {
    let sent = 0;
    while (sent < bytes.length) {
      const canBlock = this.canBlock(stream);
      if (!canBlock) {
        if (sent > 0 && (stream.flags & O_NONBLOCK || !this.wait([['writable', stream.shared.pipe]])[0]))
          break;
        if (sent === 0) this.await(stream, 'writable');
      }
      this.files.flush();
      const chunk = bytes.slice(sent, canBlock ? undefined : sent + CHUNK_BYTES);
      this.kernel.send(stream.shared.pipe, chunk);
      sent += chunk.length;
    }
    return sent;
  }
}
