import { expose } from 'comlink';
import { STREAM_CHANNEL } from '@/data/chat-records';
import { openBrowserStore } from '@/engine/browser-store';
import { yieldToLaterBuilds } from '@/engine/builds';
import { hooks } from '@/engine/catalogue';
import { createEngine, startBackgroundWork } from '@/engine/engine';
import { createFrameSandbox, type OpenFrame } from '@/engine/frame-sandbox';
import { openCatalogue } from '@/engine/live-catalogue';
import { keepReserve } from '@/engine/storage-reserve';
import { createWorkerSearcher } from '@/engine/worker-searcher';
import { connectModels } from '@/models/connect';
import { createKeyring } from '@/data/vault';
import { sleep } from '@/models/waiting';
import type { Runtime } from '@/operations/operation';

const store = openBrowserStore();
const stream = new BroadcastChannel(STREAM_CHANNEL);
const keyring = createKeyring(new BroadcastChannel('deskhand-keyring'));
const tab = Promise.withResolvers<{ openFrame: OpenFrame }>();

const { catalogue, ready } = openCatalogue(store.db);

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
    (await import('@/engine/worker-documents')).readInWorker(
      () => new Worker(new URL('documents.ts', import.meta.url), { type: 'module' }),
      file,
      signal,
    ),
  broadcast: (partial) => stream.postMessage(partial),
  giveWay: yieldToLaterBuilds(location.href),
};

expose({ ...createEngine(runtime), lendFrames: (openFrame: OpenFrame) => tab.resolve({ openFrame }) });

// An uncaught error reaches the tab as the worker's error event, and is shown there.
self.addEventListener('unhandledrejection', (event) => reportError(event.reason));
keepReserve();
void ready.then(() => startBackgroundWork(runtime, (error) => reportError(error)));
