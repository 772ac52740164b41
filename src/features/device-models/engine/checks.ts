import { DeskhandError } from '@/base/errors';
import { MAX_MODEL_BYTES } from '@/core/models/device/files';

const megabytes = (bytes: number): number => Math.ceil(bytes / 1e6);

export function assertSize(bytes: number): void {
  if (bytes <= MAX_MODEL_BYTES) return;
  throw new DeskhandError(
    'device_too_large',
    'A browser can load a model of 2.1 GB at most. Take a smaller one, or run this one in a local server.',
  );
}

export async function assertRoom(bytes: number): Promise<void> {
  const { quota = Infinity, usage = 0 } = await navigator.storage.estimate();
  if (bytes <= quota - usage) return;
  const details = { needed: megabytes(bytes), free: megabytes(Math.max(0, quota - usage)) };
  throw new DeskhandError(
    'device_no_space',
    `The model needs ${details.needed} MB, and the browser has ${details.free} MB left. Free some space.`,
    details,
  );
}

export async function assertGguf(start: Blob): Promise<void> {
  if ((await start.slice(0, 4).text()) !== 'GGUF')
    throw new DeskhandError('not_gguf', 'This is not a GGUF file. Choose a model that ends in .gguf.');
}

/** A model is called what its file is. */
export function nameOf(fileName: string): string {
  if (/-\d{5}-of-(?!00001)\d{5}\.gguf$/i.test(fileName))
    throw new DeskhandError('gguf_part', 'This is one part of a split model. Choose a model in one file.');
  return fileName.replace(/\.gguf$/i, '').slice(0, 200) || 'model';
}

export function webAddress(written: string): URL {
  const url = URL.parse(written.trim());
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new DeskhandError('bad_link', 'The address must start with https:// or http://, and hold no login.');
}
