import { deserialize } from '@ungap/structured-clone';
import EventEmitter from 'events';
import type { Link } from '@/sandbox/kernel/calls';
import { SystemError } from '@/sandbox/kernel/errors';
import type { Callback } from '@/sandbox/node/errors';
import { Handle, later, nextTick, when } from '@/sandbox/node/loop';
import { kernel, now } from '@/sandbox/node/system';

const TOKEN = '__deskhandPort';

/** A message and whether it holds ports, so that only such a message is searched for them. */
export type Packed = [value: unknown, hasPorts: boolean];

function mapDeep(
  value: unknown,
  swap: (object: object) => unknown,
  seen = new Map<object, unknown>(),
): unknown {
  if (typeof value !== 'object' || !value) return value;
  if (seen.has(value)) return seen.get(value);
  const swapped = swap(value);
  const isPlain =
    Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value) as object);
  const copy = (swapped ?? (isPlain ? (Array.isArray(value) ? [] : {}) : value)) as Record<string, unknown>;
  seen.set(value, copy);
  if (!swapped && isPlain)
    for (const [name, inner] of Object.entries(value)) copy[name] = mapDeep(inner, swap, seen);
  return copy;
}

export function pack(value: unknown, transfer: Iterable<unknown> | { transfer?: unknown[] } = []): Packed {
  const moved = Symbol.iterator in transfer ? [...transfer] : (transfer.transfer ?? []);
  if (!moved.some((one) => one instanceof MessagePort)) return [value, false];
  return [
    mapDeep(value, (object) =>
      object instanceof MessagePort ? { [TOKEN]: MessagePort.giveUp(object) } : undefined,
    ),
    true,
  ];
}

export function unpack([value, hasPorts]: Packed): unknown {
  if (!hasPorts) return value;
  return mapDeep(value, (object) =>
    TOKEN in object
      ? (now().adopt(object[TOKEN] as Link), new MessagePort(object[TOKEN] as Link))
      : undefined,
  );
}

/** Its messages wait in the kernel, because a browser's port cannot be read without returning to the event loop. */
export class MessagePort extends EventEmitter {
  readonly #link: Link;
  readonly #handle = new Handle();
  readonly #wrappers = new Map<unknown, Callback>();
  #state: 'idle' | 'started' | 'closed' = 'idle';
  #onmessage: Callback | null = null;

  constructor(link: Link) {
    super();
    this.#link = link;
    this.on('newListener', (name: string) => {
      if (name === 'message') {
        this.#handle.activate(this.#state !== 'closed');
        this.start();
      }
    });
    this.on('removeListener', () => {
      if (this.listenerCount('message') === 0) this.#handle.activate(false);
    });
  }

  static giveUp(port: MessagePort): Link {
    port.#state = 'closed';
    port.#handle.activate(false);
    return port.#link;
  }

  static receiveNow(port: MessagePort): { message: unknown } | undefined {
    const taken = now().poll(port.#link.from);
    return taken
      ? { message: unpack(deserialize(taken.chunk as Parameters<typeof deserialize>[0]) as Packed) }
      : undefined;
  }

  get onmessage(): Callback | null {
    return this.#onmessage;
  }

  set onmessage(listener: Callback | null) {
    this.removeEventListener('message', this.#onmessage);
    this.#onmessage = listener;
    if (listener) this.addEventListener('message', listener);
  }

  addEventListener(type: string, listener: Callback, { once = false } = {}): void {
    const wrapper = (data: unknown): unknown => listener.call(this, { type, data, target: this, ports: [] });
    this.#wrappers.set(listener, wrapper);
    this[once ? 'once' : 'on'](type, wrapper);
  }

  removeEventListener(type: string, listener: unknown): void {
    const wrapper = this.#wrappers.get(listener);
    if (wrapper) this.off(type, wrapper);
  }

  postMessage(value: unknown, transfer?: Parameters<typeof pack>[1]): void {
    try {
      if (this.#state !== 'closed') now().send(this.#link.to, pack(value, transfer));
    } catch (error) {
      // The other side has gone, and then nobody is told.
      if (!(error instanceof SystemError)) throw error;
    }
  }

  start(): void {
    if (this.#state !== 'idle') return;
    this.#state = 'started';
    this.#listen();
  }

  close(callback?: Callback): void {
    if (callback) this.once('close', callback);
    if (this.#state === 'closed') return;
    const { from, to } = MessagePort.giveUp(this);
    void kernel.release(from, 'read');
    void kernel.release(to, 'write');
    nextTick(() => this.emit('close'));
  }

  ref(): void {
    this.#handle.ref();
  }

  unref(): void {
    this.#handle.unref();
  }

  hasRef(): boolean {
    return this.#handle.hasRef();
  }

  /** Nothing is taken until this thread is in its loop again, since it may block and use `receiveNow` meanwhile. */
  #listen(): void {
    const { from } = this.#link;
    when(kernel.readable(from), () => {
      if (this.#state === 'closed') return;
      when(kernel.receiveReady(from), (messages) => {
        if (!messages) return later(() => this.close());
        for (const message of messages) later(() => this.emit('message', unpack(message as Packed)));
        this.#listen();
      });
    });
  }
}

export function makeLinks(): [Link, Link] {
  const [from, to] = [now().pipe(), now().pipe()];
  return [
    { from, to },
    { from: to, to: from },
  ];
}

export class MessageChannel {
  readonly port1: MessagePort;
  readonly port2: MessagePort;

  constructor() {
    const [one, other] = makeLinks();
    [this.port1, this.port2] = [new MessagePort(one), new MessagePort(other)];
  }
}
