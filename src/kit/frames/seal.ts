/** `default-src 'none'` also stops a frame from going to another address. */
export const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'unsafe-eval' blob: data:",
  'worker-src blob: data:',
  "style-src 'unsafe-inline' blob: data:",
  'img-src blob: data:',
  'font-src blob: data:',
  'media-src blob: data:',
  'connect-src blob: data:',
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** A browser that has not refused by then is taken not to refuse. */
const PATIENCE_MS = 10_000;

type PageWindow = Window & typeof globalThis;

/** Puts the page, and every frame that is added to it from now on, under the sandbox's policy. */
export function applyPolicy(page: Document): void {
  page.head.append(
    Object.assign(page.createElement('meta'), { httpEquiv: 'Content-Security-Policy', content: POLICY }),
  );
}

function refusesRequests(page: PageWindow): Promise<boolean> {
  return page.fetch(page.location.href).then(
    () => false,
    () => true,
  );
}

/** A navigation that is refused ends on an error page, whose document is out of reach. */
async function refusesNavigation({ document, location }: PageWindow): Promise<boolean> {
  const frame = Object.assign(document.createElement('iframe'), { src: location.href });
  await new Promise((resolve) => {
    frame.addEventListener('load', resolve);
    // There it is neither drawn nor listed among the page's frames.
    document.head.appendChild(document.createElement('div')).attachShadow({ mode: 'closed' }).append(frame);
  });
  const refused = frame.contentDocument === null;
  if (!refused) frame.remove();
  return refused;
}

/** A connection that is forbidden fails with no peer to try. It may use only relays and has none, so it sends nothing. */
async function refusesPeers(page: PageWindow): Promise<boolean> {
  if (!page.RTCPeerConnection) return false;
  const peer = new page.RTCPeerConnection({ iceTransportPolicy: 'relay' });
  const { promise: refused, resolve } = Promise.withResolvers<boolean>();
  peer.addEventListener('iceconnectionstatechange', () => resolve(peer.iceConnectionState === 'failed'));
  peer.addEventListener('icegatheringstatechange', () => {
    if (peer.iceGatheringState === 'complete') setTimeout(resolve, 500, false);
  });
  peer.createDataChannel('probe');
  await peer.setLocalDescription();
  return refused.finally(() => peer.close());
}

/**
 * Whether `Connection-Allowlist` is in force in this very page, since the header can come with one load and not with
 * the next. The page tries each way out, aimed at its own address, which has just loaded. Ask before `applyPolicy`:
 * the policy refuses the first two as well, but only after the browser has connected.
 */
export function isSealed(page: Document): Promise<boolean> {
  const view = page.defaultView as PageWindow;
  const probe = async (): Promise<boolean> =>
    (await refusesRequests(view)) && (await refusesNavigation(view)) && refusesPeers(view);
  return Promise.race([
    probe().catch(() => false),
    new Promise<boolean>((resolve) => setTimeout(resolve, PATIENCE_MS, false)),
  ]);
}
