import type EventEmitter from 'events';
import type { Link } from '@/sandbox/kernel/calls';
import { coded } from '@/sandbox/node/errors';
import { Handle, later, nextTick, when } from '@/sandbox/node/loop';
import { kernel, now } from '@/sandbox/node/system';

/** Gives a forked process, or its parent's view of it, `send`, `disconnect` and the event `message`. */
export function openChannel(
  owner: EventEmitter,
  { from, to }: Link,
  isAdvanced: boolean,
  onClose?: () => void,
): void {
  const handle = new Handle().activate(true);
  const state = owner as EventEmitter & { connected: boolean };
  /** Messages that came before anyone listened. */
  const early: unknown[] = [];

  function disconnect(): void {
    if (!state.connected) return;
    state.connected = false;
    handle.activate(false);
    void kernel.release(to, 'write');
    nextTick(() => (owner.emit('disconnect'), onClose?.()));
  }

  function listen(): void {
    when(kernel.receive(from), (messages) => {
      if (messages.length === 0) return later(disconnect);
      for (const message of messages) later(() => owner.emit('message', message) || early.push(message));
      listen();
    });
  }

  function send(message: unknown, ...rest: unknown[]): boolean {
    const callback = rest.find((arg) => typeof arg === 'function');
    let error: Error | null = null;
    try {
      if (!state.connected) throw coded('EPIPE', '');
      now().send(to, isAdvanced ? message : JSON.parse(JSON.stringify(message)));
    } catch (cause) {
      if ((cause as { code?: string }).code !== 'EPIPE') throw cause;
      error = coded('ERR_IPC_CHANNEL_CLOSED', 'Channel closed');
    }
    if (callback) nextTick(callback, error);
    else if (error) nextTick(() => owner.emit('error', error));
    return !error;
  }

  // A child lives only for as long as it listens. Its parent waits for it in any case.
  const hold = (): Handle =>
    onClose || owner.listenerCount('message') + owner.listenerCount('disconnect') > 0
      ? handle.ref()
      : handle.unref();
  for (const event of ['newListener', 'removeListener']) {
    owner.on(event, (name: string) => {
      if (name !== 'message' && name !== 'disconnect') return;
      nextTick(() => {
        hold();
        while (early.length > 0 && owner.listenerCount('message') > 0) owner.emit('message', early.shift());
      });
    });
  }
  Object.assign(owner, { connected: true, channel: handle, send, disconnect });
  hold();
  listen();
}
