import type { Sandbox } from '@/sandbox/kernel/protocol';

/** The production runner in this process: no walls, and no Python. The browser tests cover both. */
export function localSandbox(): Sandbox {
  return {
    async start() {
      const { port1, port2 } = new MessageChannel();
      (await import('@/sandbox/kernel/runner')).serve(port2);
      return { port: port1, end: () => port1.close() };
    },
    python: () => Promise.reject(new Error('Python runs only in the browser.')),
    report: () => {},
  };
}
