const NAME = 'reserve';
const BYTES = 2 * 1024 * 1024;
const CHECK_EVERY_MS = 30_000;

async function fill(): Promise<void> {
  const { quota = 0, usage = 0 } = await navigator.storage.estimate();
  if (quota - usage < 4 * BYTES) return;
  const handle = await (await navigator.storage.getDirectory()).getFileHandle(NAME, { create: true });
  if ((await handle.getFile()).size === 0)
    await new Blob([new Uint8Array(BYTES)]).stream().pipeTo(await handle.createWritable());
}

/** Holds a little storage back. With none at all, a run could not even store that it has paused. */
export function keepReserve(): void {
  // Where there can be no reserve, as in a private window, a full store is still reported, as an error.
  const check = (): void => void Promise.allSettled([fill()]);
  check();
  setInterval(check, CHECK_EVERY_MS);
}

export async function releaseReserve(): Promise<void> {
  await Promise.allSettled([navigator.storage.getDirectory().then((root) => root.removeEntry(NAME))]);
}
