const installs = new Map<string, Promise<void>>();

async function install(page: string): Promise<void> {
  const { installing, waiting, active } = await navigator.serviceWorker.register('sandbox-header.js', {
    scope: page,
  });
  const worker = active ?? waiting ?? installing;
  while (worker && worker.state !== 'activated' && worker.state !== 'redundant')
    await new Promise((resolve) => worker.addEventListener('statechange', resolve, { once: true }));
}

/**
 * A static host sends none of the headers that a frame's page needs, so a service worker adds them. The app's own
 * takes over only once it has downloaded the whole app, so the page gets one to itself, which is ready at once.
 * It never fails: the caller finds out what the frame can do.
 */
export function installHeaders(page: string): Promise<void> {
  const done = installs.get(page) ?? install(page).catch(() => void installs.delete(page));
  installs.set(page, done);
  return done;
}
