export interface ProcessWorker {
  port: MessagePort;
  terminate: () => void;
}

/** Runs a program's script, whose `serve` gets the other end of the port. `onDeath` hears why it could not go on. */
export type StartWorker = (script: Blob, name: string, onDeath: (cause: string) => void) => ProcessWorker;

/** Only a classic worker from a blob may share memory here, so that imports the program, which is a module. */
const BOOT = `onmessage = ({ data, ports }) => {
  onmessage = null;
  const report = postMessage.bind(self);
  import(data).then(() => serve(ports[0])).catch((error) => report(String(error)));
};`;

const urlOf = (...parts: BlobPart[]): string =>
  URL.createObjectURL(new Blob(parts, { type: 'text/javascript' }));

let boot: string | undefined;
const urls = new Map<string, Promise<string>>();

export const startWorker: StartWorker = (script, name, onDeath) => {
  const worker = new Worker((boot ??= urlOf(BOOT)));
  // Test runners leave the frames of `node:internal` out of their stack traces.
  const ending = `\n//# sourceURL=${name}:internal/main`;
  // In Firefox, a URL for a Blob from the cache gives its bytes only to the first worker.
  const url = urls.get(name) ?? script.arrayBuffer().then((bytes) => urlOf(bytes, ending));
  urls.set(name, url);
  const { port1, port2 } = new MessageChannel();
  worker.onmessage = ({ data }) => onDeath(String(data));
  worker.onerror = (event) => {
    event.preventDefault();
    onDeath(event.message ?? 'The worker could not be started.');
  };
  url.then(
    (address) => worker.postMessage(address, [port2]),
    (error: unknown) => onDeath(String(error)),
  );
  return { port: port1, terminate: () => worker.terminate() };
};
