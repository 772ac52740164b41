import { expose } from 'comlink';
import { openBrowserStore } from '@/app/engine/browser-store';
import { yieldToLaterBuilds } from '@/app/engine/builds';
import { hooks } from '@/app/engine/catalogue';
import { createEngine, startBackgroundWork } from '@/app/engine/engine';
import { createFrameSandbox } from '@/app/engine/frame-sandbox';
import { openCatalogue } from '@/app/engine/live-catalogue';
import { keepReserve } from '@/app/engine/storage-reserve';
import { createWorkerSearcher } from '@/app/engine/worker-searcher';
import { STREAM_CHANNEL } from '@/core/chat/records';
import type { DrawPicture } from '@/core/documents/making/figures';
import { connectModels } from '@/core/models/connect';
import { sleep } from '@/core/models/waiting';
import type { Runtime } from '@/core/operations/operation';
import { createKeyring } from '@/core/secrets/vault';
import type { Frames } from '@/sandbox/kernel/protocol';

const store = openBrowserStore();
const stream = new BroadcastChannel(STREAM_CHANNEL);
const keyring = createKeyring(new BroadcastChannel('deskhand-keyring'));
const tab = Promise.withResolvers<{ frames: Frames; drawPicture: DrawPicture }>();

const { catalogue, ready } = openCatalogue(store.db);

const startReader = (): Worker => new Worker(new URL('documents.ts', import.meta.url), { type: 'module' });

const runtime: Runtime = {
  ...store,
  catalogue,
  callModel: connectModels(store.db, keyring),
  keyring,
  sleep,
  hooks,
  searcher: createWorkerSearcher(() => new Worker(new URL('search.ts', import.meta.url), { type: 'module' })),
  sandbox: createFrameSandbox(tab.promise),
  readDocument: async (file, signal) =>
    (await import('@/app/engine/worker-documents')).readInWorker(startReader, file, signal),
  drawPages: async (file, pages, signal) =>
    (await import('@/app/engine/worker-documents')).drawInWorker(startReader, file, pages, signal),
  drawPicture: async (source) => (await tab.promise).drawPicture(source),
  broadcast: (partial) => stream.postMessage(partial),
  giveWay: yieldToLaterBuilds(location.href),
};

expose({
  ...createEngine(runtime),
  lendWindow: (frames: Frames, drawPicture: DrawPicture) => tab.resolve({ frames, drawPicture }),
});

// An uncaught error reaches the tab as the worker's error event, and is shown there.
self.addEventListener('unhandledrejection', (event) => reportError(event.reason));
keepReserve();
void ready.then(() => startBackgroundWork(runtime, (error) => reportError(error)));
