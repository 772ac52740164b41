import { addressBridge, followLinks, scrollToHash, standInForHistory } from './address';
import { dataUrl, embedInto, embedLaterFiles } from './embed';
import { reportProblems } from './problems';
import type { PageResponse, PageStart } from './protocol';
import { serveRequests } from './requests';
import { BRIDGE } from './rewrite';
import { moduleBridge, nextImportMap, prepare, takeImportMap } from './scripts';
import { page, typeOf } from './state';
import { disarm, showStill } from './still';
import { standInForStorage } from './storage';

const QUIET_MS = 200;
const PATIENCE_MS = 8000;
const FRAME_MS = 16;
/** A page may replace these. */
const [later, cancel] = [window.setTimeout.bind(window), window.clearTimeout.bind(window)];

function textOf(response: PageResponse): string {
  const declared = `${typeOf(response)} ${new TextDecoder().decode(response.body.subarray(0, 1024))}`;
  return new TextDecoder(/charset=["']?([\w-]+)/i.exec(declared)?.[1]).decode(response.body);
}

async function htmlOf(response: PageResponse): Promise<string> {
  const type = typeOf(response);
  if (type.startsWith('image/')) return `<img src="${encodeURI(await dataUrl(response.body, type))}">`;
  if (/html/.test(type) || (!type && /^\s*</.test(textOf(response))))
    return textOf(response).replaceAll('\r\n', '\n');
  const text = Object.assign(document.createElement('pre'), {
    textContent: textOf(response),
    style: 'white-space: pre-wrap',
  });
  return text.outerHTML;
}

function prepareInline(parsed: Document, html: string): void {
  for (const script of parsed.querySelectorAll('script[type="importmap"]')) {
    takeImportMap(script.textContent);
    script.remove();
  }
  for (const script of parsed.querySelectorAll<HTMLScriptElement>('script:not([src])')) {
    if (!/^(|module|.*javascript)$/.test(script.type)) continue;
    // So that its errors have the lines of the page.
    const above = html.slice(0, Math.max(html.indexOf(script.textContent), 0)).replace(/[^\n]/g, '');
    script.textContent = prepare(above + script.textContent, page.url, script.type === 'module');
  }
  for (const element of parsed.querySelectorAll('*'))
    for (const attribute of element.attributes)
      if (attribute.name.startsWith('on') && attribute.value.includes('location'))
        attribute.value = prepare(`function f() {${attribute.value}\n}`, page.url, false).replace(
          /^.*?\{|\}[^}]*$/g,
          '',
        );
}

/** A frame that nobody sees is never drawn, and would never call back. */
function keepAnimating(): void {
  window.requestAnimationFrame = (callback) => later(() => callback(performance.now()), FRAME_MS);
  window.cancelAnimationFrame = (id) => cancel(id);
}

export async function show(start: PageStart): Promise<void> {
  [page.url, page.cookies] = [new URL(start.response.url), start.response.cookies];
  const html = await htmlOf(start.response);
  const parsed = new DOMParser().parseFromString(html, 'text/html');
  // No content security policy covers these hints, or peer connections.
  for (const element of parsed.querySelectorAll('link:not([rel~="stylesheet" i]), base, meta[http-equiv]'))
    element.remove();
  for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection']) Reflect.deleteProperty(window, name);
  if (start.scripts) prepareInline(parsed, html);
  else disarm(parsed);
  for (const element of parsed.querySelectorAll('[integrity]')) element.removeAttribute('integrity');
  await Promise.all([...parsed.querySelectorAll('*')].map(embedInto));
  if (!start.scripts) return showStill(parsed);

  parsed.head.prepend(await nextImportMap());
  Object.assign(window, { [BRIDGE]: { ...addressBridge, ...moduleBridge } });
  standInForStorage(start);
  standInForHistory();
  serveRequests();
  if (start.isUnseen) keepAnimating();
  // This drops every listener of the window.
  document.open();
  embedLaterFiles();
  reportProblems();
  followLinks();
  addEventListener('load', scrollToHash);
  addEventListener('DOMContentLoaded', page.shown.resolve);
  document.write(`<!doctype html>${parsed.documentElement.outerHTML}`);
  document.close();
}

export async function settle(): Promise<boolean> {
  const startedAt = Date.now();
  const isQuiet = (): boolean =>
    document.readyState === 'complete' &&
    page.busy === 0 &&
    Date.now() - Math.max(page.changedAt, startedAt) >= QUIET_MS;
  while (!isQuiet() && Date.now() - startedAt < PATIENCE_MS)
    await new Promise((resolve) => later(resolve, 50));
  return isQuiet();
}
