// Part of the service worker. A static host cannot be told to send this header, and no meta tag can stand in for it.
// It closes what the sandbox's content security policy leaves open: WebRTC, and connections that the browser opens ahead of need.
addEventListener('fetch', (event) => {
  const page = new URL('sandbox.html', location.href).href;
  if (event.request.url !== page) return;
  async function sealed() {
    const stored = (await caches.match(page, { ignoreSearch: true })) ?? (await fetch(page));
    const headers = new Headers(stored.headers);
    headers.set('Connection-Allowlist', '()');
    return new Response(stored.body, { status: stored.status, headers });
  }
  event.respondWith(sealed());
});
