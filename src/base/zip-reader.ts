import {
  BlobReader,
  Uint8ArrayWriter,
  ZipReader,
  type FileEntry,
} from '@zip.js/zip.js/lib/zip-core-native.js';
import type { Bytes } from './entries';
import { DeskhandError } from './errors';

export interface ZippedFile {
  name: string;
  /** Unpacked, as the archive states it. Reading fails if there turns out to be more. */
  size: number;
  bytes: () => Promise<Bytes>;
  stream: () => ReadableStream<Bytes>;
}

function unreadable(error: unknown): DeskhandError {
  const cause = (error as Error).message;
  return new DeskhandError('bad_zip', `This is not a whole ZIP file: ${cause}`, { cause });
}

function zipped(entry: FileEntry): ZippedFile {
  return {
    name: entry.filename,
    size: entry.uncompressedSize,
    bytes: () =>
      entry
        .getData<Bytes>(new Uint8ArrayWriter())
        .catch((error: unknown) => Promise.reject(unreadable(error))),
    stream() {
      let fail: (error: unknown) => void;
      const pipe = new TransformStream<Bytes, Bytes>({
        start(controller) {
          fail = (error) => controller.error(unreadable(error));
        },
      });
      entry.getData(pipe.writable, { preventClose: true }).then(
        () => pipe.writable.close(),
        (error: unknown) => fail(error),
      );
      return pipe.readable;
    },
  };
}

/** Lists an archive without reading it: each file is unpacked, and its checksum checked, when it is asked for. */
export async function openZip(archive: Blob): Promise<ZippedFile[]> {
  const reader = new ZipReader(new BlobReader(archive), { useWebWorkers: false, checkSignature: true });
  const entries = await reader.getEntries().catch((error: unknown) => Promise.reject(unreadable(error)));
  return entries.flatMap((entry) => (entry.directory ? [] : [zipped(entry)]));
}
