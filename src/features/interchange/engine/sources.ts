import { Decompress } from 'fzstd';
import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import { openZip, type ZippedFile } from '@/base/zip-reader';

const MAX_LOG_MEGABYTES = 256;
/** OpenAI's privacy portal sends a ZIP file of ZIP files. */
const MAX_DEPTH = 2;
const IN_EXPORTS = /(^|\/)(conversations[^/]*\.json|[^./][^/]*\.jsonl(\.zst)?)$/i;

export function unknownFormat(): DeskhandError {
  return new DeskhandError(
    'unknown_chat_format',
    'This is no export of Deskhand, ChatGPT or Claude, and no log of Claude Code, Codex or pi.',
  );
}

export function damagedFile(file: string, cause: string): DeskhandError {
  return new DeskhandError('damaged_file', `${file} is incomplete or damaged: ${cause}`, { file, cause });
}

function assertSize(path: string, size: number): void {
  if (size <= MAX_LOG_MEGABYTES * 2 ** 20) return;
  throw new DeskhandError('file_too_large', `${path} is over the limit of ${MAX_LOG_MEGABYTES} MB.`, {
    path,
    limit: MAX_LOG_MEGABYTES,
  });
}

/** Codex packs its older logs with Zstandard. */
export async function bytesOfLog({ name, size, bytes }: ZippedFile): Promise<Bytes> {
  assertSize(name, size);
  const stored = await bytes();
  if (!/\.zst$/i.test(name)) return stored;
  const parts: Bytes[] = [];
  let unpacked = 0;
  try {
    new Decompress((part) => {
      assertSize(name, (unpacked += part.length));
      parts.push(part.slice());
    }).push(stored, true);
  } catch (error) {
    throw error instanceof DeskhandError ? error : damagedFile(name, (error as Error).message);
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}

/** An archive inside that cannot be opened goes to `failed`, and the others go on. */
async function sourcesInZip(archive: Blob, depth: number, failed: Failed): Promise<ZippedFile[]> {
  const sources: ZippedFile[] = [];
  for (const file of await openZip(archive)) {
    if (IN_EXPORTS.test(file.name)) sources.push(file);
    else if (depth < MAX_DEPTH && /(^|\/)[^./][^/]*\.zip$/i.test(file.name)) {
      const inner = async (): Promise<ZippedFile[]> => {
        const parts: Blob[] = [];
        await file
          .stream()
          .pipeTo(new WritableStream({ write: (part) => void parts.push(new Blob([part])) }));
        return sourcesInZip(new Blob(parts), depth + 1, failed);
      };
      sources.push(...(await inner().catch(failed(file.name))));
    }
  }
  return sources;
}

export type Failed = (name: string) => (error: unknown) => never[];

/** The files in which chats may be. */
export async function sourcesIn(file: File, failed: Failed): Promise<ZippedFile[]> {
  if (!/\.zip$/i.test(file.name)) {
    const bytes = async (): Promise<Bytes> => new Uint8Array(await file.arrayBuffer());
    return [{ name: file.name, size: file.size, stream: () => file.stream(), bytes }];
  }
  const sources = await sourcesInZip(file, 1, failed);
  if (sources.length === 0) throw unknownFormat();
  return sources;
}
