import wasmUrl from '@wllama/wllama/esm/wasm/wllama.wasm?url';
import { fetchPart } from '@/base/app-parts';
import { DeskhandError, isPartMissing } from '@/base/errors';

const CACHE = 'deskhand-llama';

/** Holds each model's weights under the id of its `ModelFile`. */
export async function modelDirectory(): Promise<FileSystemDirectoryHandle> {
  return (await navigator.storage.getDirectory()).getDirectoryHandle('models', { create: true });
}

export async function weightsOf(id: string): Promise<File> {
  return (await (await modelDirectory()).getFileHandle(id)).getFile();
}

/** llama.cpp itself. Too large to fetch for every user, so it is kept from its first use on. */
export async function llamaProgram(): Promise<Blob> {
  const cache = await caches.open(CACHE);
  const stored = await cache.match(wasmUrl);
  if (stored) return stored.blob();
  const response = await fetchPart(wasmUrl).catch((error: unknown) => {
    if (isPartMissing(error)) throw error;
    throw new DeskhandError(
      'device_runtime',
      'llama.cpp could not be fetched from the address of this app. Its first use needs a connection to it.',
    );
  });
  const program = new Blob([await response.blob()], { type: 'application/wasm' });
  for (const older of await cache.keys()) await cache.delete(older);
  if (import.meta.env.PROD) await cache.put(wasmUrl, new Response(program));
  return program;
}
