import { hasRemedy, type ErrorCode, type Remedy } from './error-codes';

/** The one shape in which an error is stored, crosses a worker boundary and reaches the model. */
export interface Failure {
  code: ErrorCode;
  /** English. Names the cause and what to do next. */
  message: string;
  /** Values for the translated wording of `code`, which is the string `errors.<code>`. */
  details?: Record<string, string | number>;
}

export class DeskhandError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details?: Failure['details'],
  ) {
    super(message);
  }
}

/** Dexie wraps the browser's error when it aborts a transaction. */
export function isStorageFull(error: unknown): boolean {
  const { name, inner } = Object(error) as { name?: string; inner?: unknown };
  return name === 'QuotaExceededError' || (inner !== undefined && inner !== null && isStorageFull(inner));
}

/** A script or another file of this build did not load, most often because a deployment has replaced it. */
export function partMissing(): DeskhandError {
  return new DeskhandError(
    'part_missing',
    'A part of Deskhand itself could not be loaded, so this was not finished. Try again once the user has updated or reloaded the tab.',
  );
}

/** What Chromium, Firefox, Safari and Vite say of a failed `import()`. It has no type or code of its own. */
const FAILED_IMPORT = /dynamically imported module|Importing a module script failed|Unable to preload CSS/;

export function isPartMissing(error: unknown): boolean {
  return error instanceof DeskhandError
    ? error.code === 'part_missing'
    : error instanceof Error && FAILED_IMPORT.test(error.message);
}

export function toFailure(error: unknown): Failure {
  if (error instanceof DeskhandError) {
    return { code: error.code, message: error.message, details: error.details };
  }
  if (isPartMissing(error)) return toFailure(partMissing());
  if (isStorageFull(error)) {
    return { code: 'storage_full', message: 'The browser has no storage left. Free some space, then go on.' };
  }
  return { code: 'unexpected', message: error instanceof Error ? error.message : String(error) };
}

export function fromFailure({ code, message, details }: Failure): DeskhandError {
  return new DeskhandError(code, message, details);
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is DeskhandError {
  return error instanceof DeskhandError && codes.includes(error.code);
}

export function needs(error: unknown, ...remedies: Remedy[]): error is DeskhandError {
  return error instanceof DeskhandError && hasRemedy(error.code, ...remedies);
}

/** Unwraps a record that may have been removed meanwhile, perhaps by another tab. */
export function found<T>(record: T | undefined, kind: string): T {
  if (record === undefined) throw new DeskhandError('missing_record', `That ${kind} does not exist.`);
  return record;
}
