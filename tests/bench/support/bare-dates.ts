import type { Page } from '@playwright/test';

/** Only asks for the size and date of each file, in the fastest way that we know. Gives the time and the files' count. */
export function bareDates(page: Page) {
  return page.evaluate(async () => {
    const result = <T>(request: IDBRequest<T>) =>
      new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const db = await result(indexedDB.open('deskhand'));
    const folders = await result(db.transaction('folders').objectStore('folders').getAll());
    async function filesOf(handle): Promise<File[]> {
      if (handle.kind === 'file') return [await handle.getFile()];
      return (await Promise.all((await Array.fromAsync(handle.values())).map(filesOf))).flat();
    }

    const started = performance.now();
    const files = await filesOf(folders.find(({ handle }) => handle).handle);
    return { ms: performance.now() - started, count: files.length };
  });
}
