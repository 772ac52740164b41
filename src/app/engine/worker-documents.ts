import type { Remote } from 'comlink';
import { LRUCache } from 'lru-cache';
import { DeskhandError, fromFailure } from '@/base/errors';
import { openSideWorker, type AskForWorker } from '@/base/side-workers';
import type { DocumentFile, DrawnPages } from '@/core/documents/formats';
import { hashOf } from '@/core/workspace/blobs';
import type { documentService, Outcome } from './document-service';

const MAX_SECONDS = 120;
/** A long document is read in parts, and must not be parsed for each. */
const recent = new LRUCache<string, string>({ max: 4 });

/** Each document gets a worker of its own, so that Stop ends a parser at once and its memory goes with it. */
async function inWorker<Value>(
  ask: AskForWorker,
  { name }: DocumentFile,
  signal: AbortSignal,
  work: (service: Remote<typeof documentService>) => Promise<Outcome<Value>>,
): Promise<Value> {
  signal.throwIfAborted();
  const worker = openSideWorker<typeof documentService>('documents', ask);
  const { promise: ended, reject } = Promise.withResolvers<never>();
  const stop = (): void => reject(signal.reason);
  const timer = setTimeout(
    () =>
      reject(
        new DeskhandError(
          'document_slow',
          `${name} took over ${MAX_SECONDS} s to read. Split it into smaller files.`,
          { name, seconds: MAX_SECONDS },
        ),
      ),
    MAX_SECONDS * 1000,
  );
  signal.addEventListener('abort', stop);
  worker.onError = reject;
  try {
    const answer = await Promise.race([work(worker.service), ended]);
    if ('failure' in answer) throw fromFailure(answer.failure);
    return answer.value;
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', stop);
    worker.terminate();
  }
}

export async function readInWorker(
  ask: AskForWorker,
  file: DocumentFile,
  signal: AbortSignal,
): Promise<string> {
  const key = JSON.stringify([file.name, file.encoding, await hashOf(file.bytes)]);
  const markdown = recent.get(key) ?? (await inWorker(ask, file, signal, (service) => service.read(file)));
  recent.set(key, markdown);
  return markdown;
}

export function drawInWorker(
  ask: AskForWorker,
  file: DocumentFile,
  pages: number[],
  signal: AbortSignal,
): Promise<DrawnPages> {
  return inWorker(ask, file, signal, (service) => service.draw(file, pages));
}
