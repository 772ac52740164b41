import type { Bytes } from '@/base/entries';
import { concat } from '@/sandbox/kernel/bytes';
import { NOWHERE, type Calls, type Command, type Pipe } from '@/sandbox/kernel/calls';
import type { Input, Output, Stream } from './streams';

/** A pipe of the kernel's that stands in for one of the shell's streams while a child runs. */
interface Bridge {
  pipe: Pipe;
  /** Called when the child holds its end. */
  start?: () => Promise<void>;
  finish?: () => Promise<void>;
}

/** What the child did not read goes back, so that `while read …; do node …; done` sees every line. */
async function feed(kernel: Calls, input?: Input): Promise<Bridge> {
  if (!input || input.inheritable !== undefined) return { pipe: input?.inheritable ?? NOWHERE };
  const pipe = await kernel.pipe();
  let over = false;
  async function pump(from: Input): Promise<void> {
    while ((await from.ready()) && !over) {
      const chunk = await from.read();
      if (chunk && over) from.unread(chunk);
      else if (chunk) await kernel.send(pipe, chunk.slice());
    }
  }
  const stop = (): Promise<void> => kernel.release(pipe, 'write');
  return {
    pipe,
    start: async () => void pump(input).then(stop, stop),
    async finish() {
      over = true;
      input.unread(concat(((await kernel.receiveReady(pipe)) ?? []) as Bytes[]));
      await Promise.all([kernel.release(pipe, 'read'), stop()]);
    },
  };
}

async function collect(kernel: Calls, output?: Output): Promise<Bridge> {
  if (!output || output.pipe !== undefined) return { pipe: output?.pipe ?? NOWHERE };
  const pipe = await kernel.pipe();
  let pumping: Promise<void> | undefined;
  async function pump(to: Output): Promise<void> {
    for (let chunks; (chunks = (await kernel.receive(pipe)) as Bytes[]).length > 0; await to.drain())
      to.write(concat(chunks));
  }
  const stop = (): Promise<void> => kernel.release(pipe, 'read');
  return {
    pipe,
    async start() {
      pumping = pump(output).then(stop, stop);
      await kernel.release(pipe, 'write');
    },
    // A process that the child left behind may hold the pipe open for good.
    finish: async () => {
      if (!(await kernel.isIdle(pipe))) await pumping;
    },
  };
}

/** Runs a process of the kernel's on the shell's streams. The reason of `signal` names the signal for it. */
export async function runChild(
  kernel: Calls,
  command: Command,
  streams: Map<number, Stream>,
  signal: AbortSignal,
): Promise<number> {
  const [input, output, errors] = [0, 1, 2].map((number) => streams.get(number));
  const bridges = await Promise.all([feed(kernel, input?.input), collect(kernel, output?.output)]);
  // Through one pipe, the two keep their order.
  const third = errors === output ? { pipe: bridges[1].pipe } : await collect(kernel, errors?.output);
  const all: Bridge[] = [...bridges, third];
  const pid = await kernel.spawn({ ...command, stdio: all.map(({ pipe }) => pipe) });
  const kill = (): void => void kernel.kill(pid, String(signal.reason)).catch(() => {});
  if (signal.aborted) kill();
  signal.addEventListener('abort', kill);
  await Promise.all(all.map(async ({ start }) => start?.()));
  const { code } = await kernel.wait(pid);
  signal.removeEventListener('abort', kill);
  await Promise.all(all.map(async ({ finish }) => finish?.()));
  return code;
}
