import { expose, wrap, type Remote } from 'comlink';
import { workerError } from './app-parts';

/**
 * The workers to which the engine hands work that it must be able to end. The page starts them, since Firefox can
 * deadlock when a worker starts a worker.
 */
export type SideWorkerName = 'search' | 'documents';

/** Asks the page for a worker that serves `port`. It hears of an error on `control`, and any message there ends it. */
export type AskForWorker = (name: SideWorkerName, port: MessagePort, control: MessagePort) => void;

export interface SideWorker<Service> {
  service: Remote<Service>;
  /** Called when the worker does not load, or throws. */
  onError?: (error: Error) => void;
  terminate: () => void;
}

export function openSideWorker<Service>(name: SideWorkerName, ask: AskForWorker): SideWorker<Service> {
  const [calls, control] = [new MessageChannel(), new MessageChannel()];
  function terminate(): void {
    control.port1.postMessage(null);
    control.port1.close();
    calls.port1.close();
  }
  const worker: SideWorker<Service> = { service: wrap(calls.port1), terminate };
  control.port1.onmessage = ({ data }: MessageEvent<string | undefined>) =>
    worker.onError?.(workerError(data));
  ask(name, calls.port2, control.port2);
  return worker;
}

/** For the worker's entry point. */
export function serveEngine(service: unknown): void {
  addEventListener('message', ({ ports: [port] }) => expose(service, port), { once: true });
}
