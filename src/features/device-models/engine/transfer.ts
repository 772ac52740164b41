import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex } from '@noble/hashes/utils.js';
import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import { HUB, updateModelFile } from '@/core/models/device/files';
import { modelDirectory, weightsOf } from '@/core/models/device/storage';
import type { ModelFile } from '@/core/models/records';
import { readDevice } from '@/store/device-records';
import type { Store } from '@/store/store';
import { assertGguf, assertRoom, assertSize } from './checks';

const REPORT_EVERY_MS = 250;

/** It writes in place, so what has arrived outlives the tab. Workers have it, and TypeScript's DOM types do not. */
interface SyncFile {
  write(bytes: Bytes, options: { at: number }): number;
  truncate(size: number): void;
  close(): void;
}

async function openWeights(id: string): Promise<FileSystemFileHandle> {
  return (await modelDirectory()).getFileHandle(id, { create: true });
}

/** Stores `source` from the byte `from` on. */
export async function storeWeights(
  { db, now }: Store,
  id: string,
  source: ReadableStream<Bytes>,
  { from, signal }: { from: number; signal: AbortSignal },
): Promise<void> {
  const handle = (await openWeights(id)) as unknown as { createSyncAccessHandle(): Promise<SyncFile> };
  const file = await handle.createSyncAccessHandle();
  let received = from;
  let reportedAt = 0;
  try {
    file.truncate(from);
    for await (const chunk of source) {
      signal.throwIfAborted();
      if (received === 0 && chunk.length >= 4) await assertGguf(new Blob([chunk]));
      assertSize(received + chunk.length);
      if (file.write(chunk, { at: received }) !== chunk.length)
        throw new DOMException('The disk is full.', 'QuotaExceededError');
      received += chunk.length;
      if (now() - reportedAt < REPORT_EVERY_MS) continue;
      await updateModelFile(db, id, { received });
      reportedAt = now();
    }
  } finally {
    file.close();
  }
  await updateModelFile(db, id, { received, bytes: received, status: 'checking' });
}

function wrongFile(host: string): DeskhandError {
  const message = `${host} sent another file than the one that was published. Try another source.`;
  return new DeskhandError('download_wrong', message, { host });
}

async function addressOf({ db }: Store, link: string): Promise<URL> {
  const mirror = (await readDevice(db, 'modelOptions'))?.source;
  return new URL(mirror && link.startsWith(`${HUB}/`) ? mirror + link.slice(HUB.length) : link);
}

/** Goes on where an earlier attempt ended, if the server can. */
export async function download(
  store: Store,
  file: ModelFile,
  link: string,
  signal: AbortSignal,
): Promise<void> {
  const url = await addressOf(store, link);
  const { host } = url;
  const stored = (await (await openWeights(file.id)).getFile()).size;
  const have = stored < file.bytes ? stored : 0;
  await assertRoom(file.bytes - stored);
  const ending = new AbortController();
  try {
    const response = await fetch(url, {
      headers: have > 0 ? { range: `bytes=${have}-` } : {},
      credentials: 'omit',
      cache: 'no-store',
      signal: AbortSignal.any([signal, ending.signal]),
    });
    const { status, body, headers } = response;
    if (!response.ok || !body)
      throw new DeskhandError('download_refused', `${host} answered with status ${status}.`, {
        host,
        status,
      });
    const from = status === 206 ? have : 0;
    const length = Number(headers.get('content-length'));
    const bytes = length ? from + length : file.bytes;
    if (bytes !== file.bytes && (file.sha256 || from > 0)) throw wrongFile(host);
    assertSize(bytes);
    await assertRoom(bytes - stored);
    await updateModelFile(store.db, file.id, { bytes, received: from });
    await storeWeights(store, file.id, body, { from, signal });
  } catch (error) {
    // This is all that fetch says of a host that is down, a blocked page and a broken connection.
    if (!(error instanceof TypeError)) throw error;
    const message = `The download from ${host} failed. Check the connection, or set a mirror.`;
    throw new DeskhandError('download_failed', message, { host });
  } finally {
    ending.abort();
  }
}

export async function assertPublished(store: Store, file: ModelFile, signal: AbortSignal): Promise<void> {
  if (!file.sha256 || !file.link) return;
  const hash = sha256.create();
  for await (const chunk of (await weightsOf(file.id)).stream()) {
    signal.throwIfAborted();
    hash.update(chunk);
  }
  if (bytesToHex(hash.digest()) !== file.sha256) throw wrongFile((await addressOf(store, file.link)).host);
}

/** Creating it first makes a missing file no error. */
export async function deleteWeights(id: string): Promise<void> {
  await openWeights(id);
  await (await modelDirectory()).removeEntry(id);
}
