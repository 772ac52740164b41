/** How calls and their answers travel between a process and the kernel. */
import type { Calls } from './calls';
import type { Fault } from './errors';

export interface Request {
  /** Absent for a call that blocks. Its answer comes through the shared buffer. 0 wants no answer. */
  id?: number;
  method: keyof Calls;
  args: unknown[];
}

export type Answer = { value: unknown } | { fault: Fault };

/** Sent by a process whose answer did not fit, with a buffer that is large enough. */
export interface Retry {
  larger: SharedArrayBuffer;
}

/** The calls that only ask about the path in their first argument. */
export const QUESTIONS: ReadonlySet<string> = new Set(['find', 'stat', 'list', 'link', 'read']);

export const BUFFER_BYTES = 1024 * 1024;
/** Three numbers: whether the answer is there, the length of its JSON, and the length of the whole. */
const HEADER_BYTES = 12;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
// A program may replace these globals, for a test of its own.
const { parse, stringify } = JSON;
const [Bytes, Numbers, Shared] = [Uint8Array, Int32Array, globalThis.SharedArrayBuffer];
const { wait, store, notify } = Atomics;

/** JSON, followed by the bytes that it refers to. */
export function encode(answer: Answer): Uint8Array[] {
  const parts: Uint8Array[] = [];
  const json = stringify(answer, (_, value: unknown) =>
    value instanceof Bytes ? (parts.push(value), { $bytes: value.length }) : value,
  );
  return [encoder.encode(json), ...parts];
}

/** Wakes the process. False if it was only told how much room the answer needs. */
export function deliver(buffer: SharedArrayBuffer, parts: Uint8Array[]): boolean {
  const header = new Numbers(buffer, 0, 3);
  const size = parts.reduce((sum, { length }) => sum + length, HEADER_BYTES);
  const fits = size <= buffer.byteLength;
  let at = HEADER_BYTES;
  for (const part of fits ? parts : []) {
    new Bytes(buffer).set(part, at);
    at += part.length;
  }
  header.set([parts[0]?.length ?? 0, size], 1);
  store(header, 0, 1);
  notify(header, 0);
  return fits;
}

export function callAndBlock(port: MessagePort, buffer: SharedArrayBuffer, message: Request | Retry): Answer {
  const header = new Numbers(buffer, 0, 3);
  store(header, 0, 0);
  port.postMessage(message);
  // The kernel stores and then notifies, so the notice of one answer can wake the wait for the next.
  while (wait(header, 0, 0) !== 'not-equal');
  const [, jsonLength = 0, size = 0] = header;
  if (size > buffer.byteLength) {
    const larger = new Shared(size);
    return callAndBlock(port, larger, { larger });
  }
  return decode(new Bytes(buffer, HEADER_BYTES), jsonLength);
}

/** Copies an answer out of memory that starts with the parts of `encode`. */
export function decode(memory: Uint8Array, jsonLength: number): Answer {
  let at = 0;
  const take = (length: number): Uint8Array => memory.slice(at, (at += length));
  const json = decoder.decode(take(jsonLength));
  if (!json.includes('{"$bytes":')) return parse(json) as Answer;
  return parse(json, (_, value: { $bytes?: number } | null) =>
    typeof value?.$bytes === 'number' ? take(value.$bytes) : value,
  ) as Answer;
}
