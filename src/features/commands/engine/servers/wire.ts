import type { Bytes } from '@/base/entries';
import type { Wire } from '@/sandbox/kernel/http';

type Message = { bytes: Bytes | null } | 'taken' | 'open' | 'closed';

/** `accept` tells the other end that a server has taken the connection. `isAccepted` is false if it closed first. */
export type ChannelWire = Wire & { accept: () => void; isAccepted: Promise<boolean> };

/** One end of a connection. The other end has the same id, and may be in another tab. A writer waits for its reader. */
export function openWire(id: string): ChannelWire {
  const channel = new BroadcastChannel(`deskhand-connection:${id}`);
  const post = (message: Message): void => channel.postMessage(message);
  const accepted = Promise.withResolvers<boolean>();
  const arrived: (Bytes | null)[] = [];
  let changed = Promise.withResolvers<void>();
  let [isClosed, untaken] = [false, 0];

  function wake(): void {
    changed.resolve();
    changed = Promise.withResolvers();
  }
  function drop(): void {
    isClosed = true;
    channel.close();
    accepted.resolve(false);
    wake();
  }
  channel.onmessage = ({ data }: MessageEvent<Message>) => {
    if (data === 'closed') drop();
    else if (data === 'open') accepted.resolve(true);
    else if (data === 'taken') untaken--;
    else arrived.push(data.bytes);
    wake();
  };

  return {
    isAccepted: accepted.promise,
    accept: () => (isClosed ? undefined : post('open')),
    async read() {
      while (arrived.length === 0 && !isClosed) await changed.promise;
      if (!isClosed) post('taken');
      return arrived.shift() ?? null;
    },
    async write(bytes) {
      while (untaken > 0 && !isClosed) await changed.promise;
      if (isClosed) throw new Error('The connection is closed.');
      untaken++;
      post({ bytes });
    },
    close() {
      if (!isClosed) post('closed');
      drop();
    },
  };
}
