// Each script here is built as one file, and runs in a frame with no origin and no network: see kit/frames/runner-frame.ts.
import { serve } from '@/sandbox/kernel/kernel';
import { startWorker } from '@/sandbox/kernel/workers';

Object.assign(globalThis, { serve: (port: MessagePort) => serve(port, startWorker) });
