import fs from 'node:fs';
import path from 'node:path';
import type { App } from './app';
import { drop } from './browser';
import type { TestFolder } from './folder';

const fixture = (name: string) =>
  fs.readFileSync(path.join(import.meta.dirname, '../fixtures/profile-1', name));

/**
 * What the build of `ffc4b5e` stored in Chromium, dumped as it was. Never write it anew with a later build.
 *
 * - `chats.history`: one turn made `site/css/a.css` and changed README.md. The next, which made `tmp/deep/b.txt` and
 *   deleted keep.txt, was undone.
 * - `chats.draft`: in review mode, `src/a.txt` is renamed to `lib/a.txt`, and `old/` is deleted.
 * - `chats.waiting`: the rename of notes.txt to `docs/notes.txt` waits for approval.
 *
 * `orchard` and `mirror` are the files of the two folders at that moment.
 */
export const PROFILE = JSON.parse(fixture('profile.json').toString());
export const BACKUP = fixture('backup.zip');

/** Makes that database again, on the app's origin, with real handles to `folders`. The app must not have run yet. */
export async function replayDatabase(app: App, folders: TestFolder[], modelUrl: string) {
  const { page } = await app.open(`${app.host.origin}/apps/deskhand/sandbox.html`);
  const handles = await page.evaluateHandle(() => {
    const dropped = [];
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      dropped.push(...Array.from(event.dataTransfer.items, (item) => item.getAsFileSystemHandle()));
    });
    return dropped;
  });
  await drop(page.locator('body'), ...folders.map(({ root }) => root));
  await page.waitForFunction((dropped) => dropped.length > 0, handles);
  await page.evaluate(
    async ([dropped, lines, version]) => {
      const known = await Promise.all(dropped);
      const revive = (_key, value) =>
        typeof value?.$bytes === 'string'
          ? Uint8Array.from(atob(value.$bytes), (character) => character.charCodeAt(0))
          : value?.$handle
            ? known.find(({ name }) => name === value.$handle)
            : value;
      const request = indexedDB.open('deskhand', version);
      request.onupgradeneeded = () => {
        for (const line of lines) {
          const { name, keyPath, indexes, rows } = JSON.parse(line, revive);
          const store = request.result.createObjectStore(name, { keyPath });
          for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
          for (const row of rows) store.add(row);
        }
      };
      await new Promise((resolve, reject) => Object.assign(request, { onsuccess: resolve, onerror: reject }));
      request.result.close();
    },
    [
      handles,
      fixture('database.jsonl').toString().replaceAll(PROFILE.modelUrl, modelUrl).trim().split('\n'),
      PROFILE.version,
    ],
  );
  await page.goto('about:blank');
}
