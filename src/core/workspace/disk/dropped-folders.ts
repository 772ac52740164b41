/**
 * A handle's listing leaves out the names that the browser blocks, such as `Why?.md`. The entry that comes with
 * a drop lists them, but cannot leave its page or outlive it. So that page answers for it, for as long as it
 * holds the lock of the same name.
 */
const channelOf = (folderId: string): string => `dropped-folder:${folderId}`;

/** A tab in the background can be frozen with the lock held. */
const PATIENCE_MS = 2000;

type Message = { id: string; segments: string[] } | { id: string; names: string[] };

async function namesIn(root: FileSystemDirectoryEntry, segments: string[]): Promise<string[]> {
  const directory = await new Promise<FileSystemEntry>((resolve, reject) =>
    root.getDirectory(['.', ...segments].join('/'), {}, resolve, reject),
  );
  const reader = (directory as FileSystemDirectoryEntry).createReader();
  const names: string[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return names;
    names.push(...batch.map(({ name }) => name));
  }
}

/** For the page on which the folder was dropped. Of several such pages, one answers at a time. */
export function answerForDropped(folderId: string, root: FileSystemDirectoryEntry): void {
  void navigator.locks.request(channelOf(folderId), () => {
    const channel = new BroadcastChannel(channelOf(folderId));
    channel.onmessage = async ({ data }: MessageEvent<Message>) => {
      if ('segments' in data)
        channel.postMessage({ id: data.id, names: await namesIn(root, data.segments).catch(() => []) });
    };
    return new Promise(() => {});
  });
}

/** Every name in a directory, blocked ones included. Empty if no page can tell. */
export async function namesAsDropped(folderId: string, segments: string[]): Promise<string[]> {
  const { held = [] } = await navigator.locks.query();
  if (!held.some(({ name }) => name === channelOf(folderId))) return [];
  const id = crypto.randomUUID();
  const channel = new BroadcastChannel(channelOf(folderId));
  const { promise, resolve } = Promise.withResolvers<string[]>();
  const timer = setTimeout(resolve, PATIENCE_MS, []);
  channel.onmessage = ({ data }: MessageEvent<Message>) => {
    if (data.id === id && 'names' in data) resolve(data.names);
  };
  channel.postMessage({ id, segments });
  return promise.finally(() => {
    clearTimeout(timer);
    channel.close();
  });
}
