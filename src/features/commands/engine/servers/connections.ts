import { found } from '@/base/errors';
import type { Wire } from '@/sandbox/kernel/http';
import type { Network } from '@/sandbox/kernel/protocol';

const MAX_OPEN = 256;

/** The wires of one job, which its kernel knows by number. */
export class Connections {
  private readonly wires = new Map<number, Wire>();
  private last = 0;
  private isOver = false;

  readonly calls: Pick<Network, 'receive' | 'send' | 'close'> = {
    receive: async (id) => found(this.wires.get(id), 'connection').read(),
    send: async (id, bytes) => found(this.wires.get(id), 'connection').write(bytes),
    close: async (id) => {
      this.wires.get(id)?.close();
      this.wires.delete(id);
    },
  };

  /** Past the limit the wire is closed, which both sides see as a dropped connection. */
  add(wire: Wire): number {
    if (this.isOver || this.wires.size >= MAX_OPEN) wire.close();
    else this.wires.set(this.last + 1, wire);
    return ++this.last;
  }

  closeAll(): void {
    this.isOver = true;
    for (const wire of this.wires.values()) wire.close();
    this.wires.clear();
  }
}
