import { t } from '@/kit/i18n';
import type { PageFrame, PageSize } from '@/sandbox/kernel/protocol';
import { sealedFrame } from './frames';
import { installHeaders } from './headers';

const BOOT = `<script>
  onmessage = async ({ data, ports }) => {
    onmessage = null;
    await import(URL.createObjectURL(new Blob([data], { type: 'text/javascript' })));
    serve(ports[0]);
    delete window.serve;
  };
</script>`;

/** A frame in which `script` shows a page, as it is told over `port`. */
export async function openPage(container: Element, script: Blob, port: MessagePort): Promise<PageFrame> {
  await installHeaders('sandbox.html');
  const { element, ready } = sealedFrame(container, { html: BOOT, title: t('preview.frame') });
  const remove = (): void => element.remove();
  const { view, sealed } = await ready.catch((error: unknown) => {
    remove();
    throw error;
  });
  view.postMessage(script, '*', [port]);
  return { isSealed: async () => sealed, remove };
}

/** It lies within the window, since a browser lays out no frame that is far outside. It can take no focus. */
export async function openUnseenPage(
  script: Blob,
  port: MessagePort,
  { width, height }: PageSize,
): Promise<PageFrame> {
  const container = document.body.appendChild(document.createElement('div'));
  Object.assign(container, { inert: true, ariaHidden: 'true' });
  container.style.cssText = `position: fixed; left: 0; top: 0; display: grid; opacity: 0; z-index: -1; width: ${width}px; height: ${height}px`;
  container.className = '*:size-full';
  const remove = (): void => container.remove();
  const { isSealed } = await openPage(container, script, port).catch((error: unknown) => {
    remove();
    throw error;
  });
  return { isSealed, remove };
}
