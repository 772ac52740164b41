import { toFailure, type Failure } from '@/base/errors';
import { toMarkdown } from '@/core/documents/convert';
import type { DocumentFile } from '@/core/documents/formats';

/** A failure is returned, since a thrown one loses its code. */
export function convertOrFail(file: DocumentFile): Promise<string | Failure> {
  return toMarkdown(file).catch(toFailure);
}
