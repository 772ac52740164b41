import EventEmitter from 'events';
import { addAbortListener, getEventListeners, on, once } from 'unenv/node/events';
import { AsyncResource } from './async-hooks';

class EventEmitterAsyncResource extends EventEmitter {
  readonly asyncResource = new AsyncResource();

  override emit(name: string | symbol, ...args: unknown[]): boolean {
    return this.asyncResource.runInAsyncScope(() => super.emit(name, ...args));
  }

  emitDestroy(): void {}
}

/** One library has the emitter as the function that old code calls, and the other has the later helpers. */
export const events = Object.assign(EventEmitter, {
  EventEmitterAsyncResource,
  addAbortListener,
  getEventListeners,
  on,
  once,
  errorMonitor: Symbol.for('events.errorMonitor'),
  captureRejectionSymbol: Symbol.for('nodejs.rejection'),
  captureRejections: false,
  usingDomains: false,
  getMaxListeners: (target: EventEmitter | EventTarget) =>
    'getMaxListeners' in target ? target.getMaxListeners() : 0,
  setMaxListeners(count: number, ...targets: (EventEmitter | EventTarget)[]) {
    if (targets.length === 0) EventEmitter.defaultMaxListeners = count;
    // A browser's event target has no limit.
    for (const target of targets) if ('setMaxListeners' in target) target.setMaxListeners(count);
  },
});
