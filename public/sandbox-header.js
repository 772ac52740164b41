// Part of the app's service worker, and the whole of those for the two pages below. A static host cannot be told to
// send these headers, and no meta tag can stand in for them.
{
  // Closes what the content security policy leaves open: WebRTC, and connections that the browser opens ahead of need.
  const SEAL = { 'Connection-Allowlist': '()' };
  const PAGES = {
    'sandbox.html': SEAL,
    // Lets that page's workers share memory, through which a program waits for a file.
    'runner.html': { ...SEAL, 'Document-Isolation-Policy': 'isolate-and-credentialless' },
  };
  // Only Chromium can isolate one page. Any other browser needs every page and worker of the app isolated.
  const ISOLATION = navigator.userAgentData
    ? undefined
    : { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'credentialless' };

  addEventListener('fetch', (event) => {
    const { url, destination } = event.request;
    const address = new URL(url);
    address.hash = '';
    const name = Object.keys(PAGES).find((one) => new URL(one, location.href).href === address.href);
    if (!name && !(ISOLATION && ['document', 'worker'].includes(destination))) return;
    async function withHeaders() {
      address.pathname = address.pathname.replace(/\/$/, '/index.html');
      const stored = (await caches.match(address, { ignoreSearch: true })) ?? (await fetch(url));
      const headers = new Headers(stored.headers);
      for (const [header, value] of Object.entries({ ...PAGES[name], ...ISOLATION }))
        headers.set(header, value);
      return new Response(stored.body, { status: stored.status, headers });
    }
    event.respondWith(withHeaders());
  });
}
