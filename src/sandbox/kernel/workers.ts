export interface ProcessWorker {
  port: MessagePort;
  terminate: () => void;
}

/** Runs a program's script, whose `serve` gets the other end of the port. `onDeath` hears why it could not go on. */
export type StartWorker = (script: Blob, name: string, onDeath: (cause: string) => void) => ProcessWorker;

const urls = new Map<string, Promise<string>>();

/** The kernel's frame starts the worker, and ends it when it is sent `null`. See `kit/frames/runner-frame.ts`. */
export const startWorker: StartWorker = (script, name, onDeath) => {
  const { port1: control, port2: forFrame } = new MessageChannel();
  control.onmessage = ({ data }) => onDeath(String(data));
  postMessage(null, { transfer: [forFrame] });
  // Test runners leave the frames of `node:internal` out of their stack traces.
  const ending = `\n//# sourceURL=${name}:internal/main`;
  // In Firefox, a URL for a Blob from the cache gives its bytes only to the first worker.
  const url =
    urls.get(name) ??
    script
      .arrayBuffer()
      .then((bytes) => URL.createObjectURL(new Blob([bytes, ending], { type: 'text/javascript' })));
  urls.set(name, url);
  const { port1, port2 } = new MessageChannel();
  url.then(
    (address) => control.postMessage(address, [port2]),
    (error: unknown) => onDeath(String(error)),
  );
  function terminate(): void {
    control.postMessage(null);
    control.close();
  }
  return { port: port1, terminate };
};
