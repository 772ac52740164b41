import {
  TERMINAL,
  type BlockingCalls,
  type Calls,
  type Self,
  type Start,
  type Status,
} from '@/sandbox/kernel/calls';
import { SystemError } from '@/sandbox/kernel/errors';
import type { PythonRuntime } from '@/sandbox/kernel/protocol';
import { callAndBlock, type Answer, type Request } from '@/sandbox/kernel/wire';
import { KnownAnswers } from './known-answers';

/** What a program is given in its worker. */
export interface Running {
  self: Self;
  kernel: Calls;
  /** These two are only for a program that `blocks`. */
  blocking: BlockingCalls;
  known: KnownAnswers;
}

const NO_SHARED_MEMORY =
  'It needs memory that is shared between threads. Outside Chrome and Edge, a page gets that only after its first visit: ask the user to reload the tab.';

const MAX_UNAWAITED_BYTES = 64 * 1024;

function valueOf(answer: Answer): unknown {
  if ('fault' in answer) throw new SystemError(answer.fault.code, answer.fault.path, answer.fault.reason);
  return answer.value;
}

function callsThrough<T>(call: (method: keyof Calls, args: unknown[]) => unknown): T {
  const get =
    (_: object, method: keyof Calls) =>
    (...args: unknown[]): unknown =>
      call(method, args);
  return new Proxy({}, { get }) as T;
}

interface Program {
  /** Its status ends the process. A program that ends itself never returns. */
  main: (running: Running) => Promise<Status>;
  blocks: boolean;
  warmUp?: (python?: PythonRuntime) => void;
}

/** The process's side of the port: runs the one process that the kernel starts in this worker. */
export function serveProgram(port: MessagePort, { main, blocks, warmUp }: Program): void {
  const waiting = new Map<number, (answer: Answer) => void>();
  // A program may replace these globals, for a test of its own.
  const [Pending, Octets] = [Promise, Uint8Array];
  let lastId = 0;
  const kernel = callsThrough<Calls>((method, args) =>
    new Pending<Answer>((resolve) => {
      port.postMessage({ id: ++lastId, method, args } satisfies Request);
      waiting.set(lastId, resolve);
    }).then(valueOf),
  );

  async function run({ self, shared }: Extract<Start, { kind: 'start' }>): Promise<void> {
    try {
      if (blocks && !shared) throw new Error(NO_SHARED_MEMORY);
      const known = (shared && new KnownAnswers(shared.answers, self.scratch)) as KnownAnswers;
      const buffer = shared?.buffer as SharedArrayBuffer;
      let printed = 0;
      const blocking = callsThrough<BlockingCalls>((method, args) => {
        // Printing cannot fail, and keeps its place among the calls. Waiting now and then holds back a flood.
        const isPrint = method === 'send' && args[0] === TERMINAL && args[1] instanceof Octets;
        if (isPrint && (printed += (args[1] as Uint8Array).length + 1024) < MAX_UNAWAITED_BYTES)
          return port.postMessage({ id: 0, method, args } satisfies Request);
        if (isPrint) printed = 0;
        return valueOf(known.answer(method, args, () => callAndBlock(port, buffer, { method, args })));
      });
      await kernel.exit(await main({ self, kernel, blocking, known }));
    } catch (error) {
      const said = new TextEncoder().encode(`${self.argv[0]}: ${(error as Error).message}\n`);
      await kernel.send(self.stdio[2] ?? 0, said).finally(() => kernel.exit({ code: 1 }));
    }
  }

  port.onmessage = ({ data }: MessageEvent<Start | (Answer & { id: number })>) => {
    if ('id' in data) {
      waiting.get(data.id)?.(data);
      waiting.delete(data.id);
    } else if (data.kind === 'warm') warmUp?.(data.python);
    else if (data.kind === 'ping') void kernel.pong();
    else void run(data);
  };
}
