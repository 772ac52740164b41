// Part of the app's service worker, and the whole of the one for runner.html. A static host cannot be told to send
// these headers, and no meta tag can stand in for them.
{
  // Closes what the content security policy leaves open: WebRTC, and connections that the browser opens ahead of need.
  const SEAL = { 'Connection-Allowlist': '()' };
  const HEADERS = {
    'sandbox.html': SEAL,
    // Lets that page's workers share memory, through which a program waits for a file.
    'runner.html': { ...SEAL, 'Document-Isolation-Policy': 'isolate-and-credentialless' },
  };

  addEventListener('fetch', (event) => {
    const page = event.request.url;
    const name = Object.keys(HEADERS).find((one) => new URL(one, location.href).href === page);
    if (!name) return;
    async function sealed() {
      const stored = (await caches.match(page, { ignoreSearch: true })) ?? (await fetch(page));
      const headers = new Headers(stored.headers);
      for (const [header, value] of Object.entries(HEADERS[name])) headers.set(header, value);
      return new Response(stored.body, { status: stored.status, headers });
    }
    event.respondWith(sealed());
  });
}
