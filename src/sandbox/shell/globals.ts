import { Buffer } from 'buffer';

// Libraries that were written for Node look for these as they load, so this module is imported first.
Object.assign(globalThis, {
  Buffer,
  global: globalThis,
  process: {
    browser: true,
    env: {},
    nextTick: (work: (...args: unknown[]) => void, ...args: unknown[]) => queueMicrotask(() => work(...args)),
  },
});
