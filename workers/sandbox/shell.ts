import '@/sandbox/shell/globals';
import { serveProgram } from '@/sandbox/process/connect';
import { runShell } from '@/sandbox/shell/shell';

Object.assign(globalThis, {
  serve: (port: MessagePort) => serveProgram(port, { main: runShell, blocks: false }),
});
