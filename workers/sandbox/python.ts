import { serveProgram } from '@/sandbox/process/connect';
import { python, warmUp } from '@/sandbox/python/python';

Object.assign(globalThis, {
  serve: (port: MessagePort) => serveProgram(port, { main: python, blocks: true, warmUp }),
});
