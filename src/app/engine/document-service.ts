import { toFailure, type Failure } from '@/base/errors';
import { toMarkdown, toPictures } from '@/core/documents/convert';
import type { DocumentFile } from '@/core/documents/formats';

/** A failure is returned, since a thrown one loses its code. */
export type Outcome<Value> = { value: Value } | { failure: Failure };

function outcomeOf<Value>(work: Promise<Value>): Promise<Outcome<Value>> {
  return work.then(
    (value) => ({ value }),
    (error: unknown) => ({ failure: toFailure(error) }),
  );
}

export const documentService = {
  read: (file: DocumentFile) => outcomeOf(toMarkdown(file)),
  draw: (file: DocumentFile, pages: number[]) => outcomeOf(toPictures(file, pages)),
};
