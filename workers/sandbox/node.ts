import { runNode } from '@/sandbox/node/node';
import { serveProgram } from '@/sandbox/process/connect';

Object.assign(globalThis, {
  serve: (port: MessagePort) => serveProgram(port, { main: runNode, blocks: true }),
});
