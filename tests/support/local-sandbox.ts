import { Worker } from 'node:worker_threads';
import type { Sandbox } from '@/sandbox/kernel/protocol';
import type { StartWorker } from '@/sandbox/kernel/workers';
import { serveProgram } from '@/sandbox/process/connect';
import { buildScript } from '../../src/cli/build/sandbox-parts';

/** Makes a thread of Node's look enough like a browser's worker. */
const BOOT = `
const { workerData: { port, source } } = require('node:worker_threads');
const host = process;
Promise.withResolvers ??= () => {
  const made = {};
  made.promise = new Promise((resolve, reject) => Object.assign(made, { resolve, reject }));
  return made;
};
// Node loads these on first use, and needs its own globals for that.
for (const name of Object.getOwnPropertyNames(globalThis)) globalThis[name];
globalThis.addEventListener = (type, listener) => {
  const event = { preventDefault() {} };
  if (type === 'error') host.on('uncaughtException', (error) => listener({ ...event, error }));
  if (type === 'unhandledrejection') host.on('unhandledRejection', (reason, promise) => listener({ ...event, reason, promise }));
};
require('node:vm').runInThisContext('(function () {"use strict";' + source + '\\n})()', 'node:internal/main');
serve(port);
`;

let nodeScript: Promise<string> | undefined;

/** The production kernel and shell in this process, and Node in a thread: no walls, and no Python. The browser tests cover both. */
export function localSandbox(): Sandbox {
  return {
    async start() {
      const { port1, port2 } = new MessageChannel();
      const ends: (() => void)[] = [() => port1.close()];
      const startWorker: StartWorker = (script, name, onDeath) => {
        const { port1: port, port2: inner } = new MessageChannel();
        const thread = script.text().then(async (source) => {
          if (name === 'shell')
            return serveProgram(inner, {
              main: (await import('@/sandbox/shell/shell')).runShell,
              blocks: false,
            });
          const worker = new Worker(BOOT, {
            eval: true,
            workerData: { port: inner, source },
            transferList: [inner as never],
            execArgv: [],
          });
          return worker.on('error', (error) => onDeath(error.stack ?? error.message));
        });
        const terminate = () => void (port.close(), thread.then((worker) => worker?.terminate()));
        ends.push(terminate);
        return { port, terminate };
      };
      (await import('@/sandbox/kernel/kernel')).serve(port2, startWorker);
      return { port: port1, end: () => ends.forEach((end) => end()) };
    },
    async part(name) {
      if (name !== 'shell' && name !== 'node')
        throw new Error(`${name === 'python' ? 'Python' : name} runs only in the browser.`);
      return new Blob(name === 'node' ? [await (nodeScript ??= buildScript('node', false))] : []);
    },
    python: () => Promise.reject(new Error('Python runs only in the browser.')),
    openPage: () => Promise.reject(new Error('A page opens only in the browser.')),
    download: async () => {},
    report: () => {},
  };
}
