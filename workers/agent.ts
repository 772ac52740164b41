import { expose, transfer } from 'comlink';
import { openBrowserStore } from '@/app/engine/browser-store';
import { yieldToLaterBuilds } from '@/app/engine/builds';
import { hooks } from '@/app/engine/catalogue';
import { createEngine, startBackgroundWork } from '@/app/engine/engine';
import { createFrameSandbox } from '@/app/engine/frame-sandbox';
import { openCatalogue } from '@/app/engine/live-catalogue';
import { keepReserve } from '@/app/engine/storage-reserve';
import { createWorkerSearcher } from '@/app/engine/worker-searcher';
import type { AskForWorker } from '@/base/side-workers';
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
const tab = Promise.withResolvers<{ frames: Frames; drawPicture: DrawPicture; startWorker: AskForWorker }>();

const { catalogue, ready } = openCatalogue(store.db);

const askPage: AskForWorker = (name, port, control) =>
  void tab.promise.then(({ startWorker }) =>
    startWorker(name, transfer(port, [port]), transfer(control, [control])),
  );

const runtime: Runtime = {
  ...store,
  catalogue,
  callModel: connectModels(store.db, keyring),
  keyring,
  sleep,
  hooks,
  searcher: createWorkerSearcher(askPage),
  sandbox: createFrameSandbox(tab.promise),
  readDocument: async (file, signal) =>
    (await import('@/app/engine/worker-documents')).readInWorker(askPage, file, signal),
  drawPages: async (file, pages, signal) =>
    (await import('@/app/engine/worker-documents')).drawInWorker(askPage, file, pages, signal),
  drawPicture: async (source) => (await tab.promise).drawPicture(source),
  broadcast: (partial) => stream.postMessage(partial),
  giveWay: yieldToLaterBuilds(location.href),
};

expose({
  ...createEngine(runtime),
  lendWindow: (frames: Frames, drawPicture: DrawPicture, startWorker: AskForWorker) =>
    tab.resolve({ frames, drawPicture, startWorker }),
});

// An uncaught error reaches the tab as the worker's error event, and is shown there.
self.addEventListener('unhandledrejection', (event) => reportError(event.reason));
keepReserve();
void ready.then(() => startBackgroundWork(runtime, (error) => reportError(error)));
