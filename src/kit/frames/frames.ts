import { proxy } from 'comlink';
import { DeskhandError } from '@/base/errors';
import type { OpenFrame } from '@/sandbox/kernel/protocol';
import { applyPolicy, isSealed } from './seal';

/** A module worker cannot start from a blob here, so it starts from this line and imports the blob. */
const WORKER = `onmessage = async ({ data, ports }) => {
  onmessage = null;
  await import(URL.createObjectURL(new Blob([data], { type: 'text/javascript' }))).then(() => serve(ports[0]), (error) => {
    ports[0].postMessage({ id: 0, method: 'print', args: ['The sandbox did not start: ' + error, 0] });
    ports[0].postMessage({ id: 1, method: 'exit', args: [1] });
  });
};`;

const RUNNER_PAGE = `<script>
  onmessage = ({ data, ports }) => {
    onmessage = null;
    new Worker(${JSON.stringify(`data:text/javascript,${encodeURIComponent(WORKER)}`)}, { type: 'module' }).postMessage(data, ports);
  };
</script>`;

function loaded(frame: HTMLIFrameElement, parent: Element): Promise<unknown> {
  const done = new Promise((resolve) => frame.addEventListener('load', resolve, { once: true }));
  parent.append(frame);
  return done;
}

export interface SealedFrame {
  /** Removing it ends whatever runs inside. */
  element: HTMLIFrameElement;
  /** The page's own window, once it has loaded. `sealed` is true only if the seal was tested, and held. */
  ready: Promise<{ view: Window; sealed: boolean }>;
}

interface FrameContent {
  html: string;
  title: string;
  /** For code that gets a document, where the policy alone leaves ways out. A worker has none of those. */
  testSeal?: boolean;
}

/** Shows `html` in a frame that has no origin, and so no storage, under the sandbox's policy. */
export function sealedFrame(container: Element, { html, title, testSeal }: FrameContent): SealedFrame {
  const element = Object.assign(document.createElement('iframe'), { src: 'sandbox.html', title });
  async function fill(): SealedFrame['ready'] {
    await loaded(element, container);
    const page = element.contentDocument;
    // A host may answer with some other page.
    if (page?.body?.id !== 'deskhand-sandbox')
      throw new DeskhandError('runtime_unavailable', 'The sandbox could not be loaded. Reload the page.');
    const sealed = testSeal === true && (await isSealed(page));
    applyPolicy(page);
    const frame = Object.assign(page.createElement('iframe'), { title, srcdoc: html });
    frame.sandbox.add('allow-scripts', 'allow-forms');
    await loaded(frame, page.body);
    return { view: frame.contentWindow as Window, sealed };
  }
  return { element, ready: fill() };
}

export const openFrame: OpenFrame = async (runner, port) => {
  const { element, ready } = sealedFrame(document.body, { html: RUNNER_PAGE, title: 'Sandbox' });
  element.hidden = true;
  try {
    (await ready).view.postMessage(runner, '*', [port]);
  } catch (error) {
    element.remove();
    throw error;
  }
  return proxy(() => element.remove());
};
