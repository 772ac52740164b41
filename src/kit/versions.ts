import { create } from 'zustand';

const CHECK_EVERY_MS = 60 * 60 * 1000;
const RECHECK_MS = 5000;

/** `ready`: there is a later version. `needed`: it has also replaced a part that this tab tried to load. */
export const useUpdate = create(() => ({ ready: false, needed: false }));

/** Absent on an insecure origin, and in some private windows. */
const workers = navigator.serviceWorker as ServiceWorkerContainer | undefined;

const markReady = (): void => useUpdate.setState({ ready: true });

/** Has the browser fetch the host's service worker, which starts to install if it is a new one. */
async function refreshOfflineCopy(): Promise<ServiceWorkerRegistration | undefined> {
  const registration = await workers?.getRegistration();
  await registration?.update().catch(() => {});
  return registration;
}

/** Works without a service worker too. It fails whenever the host is out of reach, which is no fault. */
async function lookForUpdate(): Promise<void> {
  if (import.meta.env.DEV) return;
  void refreshOfflineCopy().catch(() => {});
  // The query gets it past the offline copy. This script's name changes whenever any part of the app does.
  const page = await fetch('index.html?latest', { cache: 'no-store' })
    .then((response) => response.text())
    .catch(() => '');
  if (page.includes('assets/start-') && !page.includes(import.meta.url.replace(/.*\//, ''))) markReady();
}

let lastMiss = -Infinity;

/** A part of the app did not load. If a deployment is the cause, the tab says so and offers the update. */
export function noteMissingPart(): void {
  if (Date.now() - lastMiss < RECHECK_MS) return;
  lastMiss = Date.now();
  void lookForUpdate().then(() => useUpdate.setState(({ ready }) => ({ needed: ready })));
}

/** Reloads into the latest version. A plain reload would get the old one again, from the offline copy. */
export async function installUpdate(): Promise<void> {
  const registration = await refreshOfflineCopy().catch(() => {});
  const next = registration?.installing ?? registration?.waiting;
  if (!next) return location.reload();
  const advance = (): void => {
    if (next.state === 'installed') next.postMessage({ type: 'SKIP_WAITING' });
    else if (next.state === 'activated' || next.state === 'redundant') location.reload();
  };
  next.addEventListener('statechange', advance);
  advance();
}

/** Installs the offline copy, and notes when there is a later version. No tab reloads unless its user asks. */
export async function watchForUpdates(): Promise<void> {
  if (import.meta.env.DEV) return;
  addEventListener('vite:preloadError', noteMissingPart);
  setInterval(() => void lookForUpdate(), CHECK_EVERY_MS);
  // Downloading the whole app must not slow down the first screen.
  if (document.readyState !== 'complete') await new Promise((resolve) => addEventListener('load', resolve));
  const registration = await workers?.register('sw.js');
  if (!registration) return;
  const watch = (): void => {
    if (registration.waiting && registration.active) markReady();
    registration.installing?.addEventListener('statechange', watch);
  };
  registration.addEventListener('updatefound', watch);
  watch();
}
