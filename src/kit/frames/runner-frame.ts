import { proxy } from 'comlink';
import { DeskhandError } from '@/base/errors';
import type { Frames } from '@/sandbox/kernel/protocol';
import { loaded } from './frames';
import { installHeaders } from './headers';
import { POLICY } from './seal';

const PAGE = 'runner.html';
const PATIENCE_MS = 20_000;

/** Only a classic worker from a blob may share memory here, so that imports the kernel, which is a module. */
const WORKER = `onmessage = async ({ data, ports }) => {
  onmessage = null;
  await import(URL.createObjectURL(new Blob([data], { type: 'text/javascript' }))).then(() => serve(ports[0]), (error) => {
    ports[0].postMessage({ id: 0, method: 'print', args: ['The sandbox did not start: ' + error, 0] });
    ports[0].postMessage({ id: 1, method: 'exit', args: [1] });
  });
};`;

const SEALED_PAGE = `<script>
  onmessage = ({ data, ports }) => {
    onmessage = null;
    new Worker(URL.createObjectURL(new Blob([${JSON.stringify(WORKER)}], { type: 'text/javascript' }))).postMessage(data, ports);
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
