import { DeskhandError } from '@/base/errors';
import { applyPolicy, isSealed } from './seal';

export function loaded(frame: HTMLIFrameElement, parent: Element): Promise<unknown> {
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
}

/** Shows `html` in a frame that has no origin, and so no storage, under the sandbox's policy. */
export function sealedFrame(container: Element, { html, title }: FrameContent): SealedFrame {
  const element = Object.assign(document.createElement('iframe'), { src: 'sandbox.html', title });
  async function fill(): SealedFrame['ready'] {
    await loaded(element, container);
    const page = element.contentDocument;
    // A host may answer with some other page.
    if (page?.body?.id !== 'deskhand-sandbox')
      throw new DeskhandError('runtime_unavailable', 'The sandbox could not be loaded. Reload the page.');
    const sealed = await isSealed(page);
    applyPolicy(page);
    const frame = Object.assign(page.createElement('iframe'), { title, srcdoc: html });
    frame.sandbox.add('allow-scripts', 'allow-forms');
    await loaded(frame, page.body);
    return { view: frame.contentWindow as Window, sealed };
  }
  return { element, ready: fill() };
}
