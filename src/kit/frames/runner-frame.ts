import { proxy } from 'comlink';
import { DeskhandError } from '@/base/errors';
import type { Frames } from '@/sandbox/kernel/protocol';
import { loaded } from './frames';
import { installHeaders } from './headers';
import { POLICY } from './seal';

const PAGE = 'runner.html';
const PATIENCE_MS = 20_000;

// Only a classic worker from a blob may share memory here, so these two import their code, which is a module.
const KERNEL = `onmessage = async ({ data, ports }) => {
  onmessage = null;
  await import(URL.createObjectURL(new Blob([data], { type: 'text/javascript' }))).then(() => serve(ports[0]), (error) => {
    ports[0].postMessage({ id: 0, method: 'print', args: ['The sandbox did not start: ' + error, 0] });
    ports[0].postMessage({ id: 1, method: 'exit', args: [1] });
  });
};`;

const PROCESS = `onmessage = ({ data, ports }) => {
  onmessage = null;
  const report = postMessage.bind(self);
  import(data).then(() => serve(ports[0])).catch((error) => report(String(error)));
};`;

/** It starts the kernel's processes too, since Firefox can deadlock when a worker starts a worker. */
const SEALED_PAGE = `<script>
  const urlOf = (code) => URL.createObjectURL(new Blob([code], { type: 'text/javascript' }));
  const processUrl = urlOf(${JSON.stringify(PROCESS)});
  function startProcess({ ports: [control] }) {
    const worker = new Worker(processUrl);
    worker.onmessage = ({ data }) => control.postMessage(String(data));
    worker.onerror = (event) => {
      event.preventDefault();
      control.postMessage(event.message ?? 'The worker could not be started.');
    };
    control.onmessage = ({ data, ports }) => (data === null ? worker.terminate() : worker.postMessage(data, ports));
  }
  onmessage = ({ data, ports }) => {
    onmessage = null;
    const kernel = new Worker(urlOf(${JSON.stringify(KERNEL)}));
    kernel.onmessage = startProcess;
    kernel.postMessage(data, ports);
  };
</script>`;

export const openFrame: Frames['forKernel'] = async (kernel, port) => {
  // Without them the shell still runs, and the programs that cannot say why.
  await installHeaders(PAGE);
  const element = Object.assign(document.createElement('iframe'), {
    src: PAGE,
    title: 'Sandbox',
    hidden: true,
  });
  element.allow = 'cross-origin-isolated *';
  await loaded(element, document.body);
  // The page is isolated, so its document is out of reach. It answers once the sealed frame has the kernel.
  const { port1: receipts, port2: receipt } = new MessageChannel();
  element.contentWindow?.postMessage({ policy: POLICY, html: SEALED_PAGE, kernel }, location.origin, [
    port,
    receipt,
  ]);
  const answered = await new Promise((resolve) => {
    receipts.onmessage = resolve;
    setTimeout(resolve, PATIENCE_MS);
  });
  receipts.close();
  if (answered) return proxy(() => element.remove());
  // A host may answer with some other page.
  element.remove();
  throw new DeskhandError('runtime_unavailable', 'The sandbox could not be loaded. Reload the page.');
};
