/**
 * A table of answers in shared memory. The kernel writes it, and a process reads it without asking, which is far
 * quicker than a call. It has a header, the slots of a hash table, and then the records.
 */
import type { Bytes } from '@/base/entries';
import { decode, type Answer } from './wire';

export const MAX_ANSWER_BYTES = 96 * 1024 * 1024;

/** The numbers of the header. */
export const HEADER = {
  /** An installed package has changed, so no record holds any more. */
  isVoid: 0,
  /** These two count the changes to files. */
  folders: 1,
  scratch: 2,
  /** How many files the processes have read from the table. */
  reads: 3,
} as const;

const FIRST_SLOT = 4;
const SLOTS = 1 << 18;
const FIRST_RECORD = FIRST_SLOT + SLOTS;
/** A record starts with its key's hash, its key's length, its JSON's length and its whole length in numbers. */
const RECORD_HEAD = 4;

// A program may replace these globals, for a test of its own.
const [Octets, Letters, Numbers] = [Uint8Array, Uint16Array, Int32Array];
const { load, store } = Atomics;
const { imul } = Math;

export const keyOf = (method: string, args: unknown[]): string => `${method}\0${args.join('\0')}`;

function hashOf(key: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < key.length; at++) hash = imul(hash ^ key.charCodeAt(at), 0x01000193);
  return hash;
}

const bytesBeforeAnswer = (keyLength: number): number => 4 * RECORD_HEAD + 2 * keyLength;

/** `parts` are those of `encode`. */
export function recordOf(key: string, parts: Uint8Array[]): Bytes {
  let at = bytesBeforeAnswer(key.length);
  const length = Math.ceil(parts.reduce((sum, part) => sum + part.length, at) / 4);
  const record = new Octets(4 * length);
  new Numbers(record.buffer).set([hashOf(key), key.length, parts[0]?.length ?? 0, length]);
  const letters = new Letters(record.buffer, 4 * RECORD_HEAD, key.length);
  for (let index = 0; index < key.length; index++) letters[index] = key.charCodeAt(index);
  for (const part of parts) {
    record.set(part, at);
    at += part.length;
  }
  return record;
}

/** Any process can overwrite the shared memory, so the writer reads nothing of it back. */
export class AnswerWriter {
  readonly memory = new SharedArrayBuffer(4 * FIRST_RECORD + MAX_ANSWER_BYTES);
  readonly numbers = new Numbers(this.memory);
  private readonly taken = new Octets(SLOTS);
  private count = 0;
  private end = FIRST_RECORD;

  /** Adds records that lie one after the other. False if there is no room for all of them. */
  add(records: Bytes): boolean {
    const numbers = new Numbers(records.buffer, records.byteOffset, records.length / 4);
    if (this.end + numbers.length > this.numbers.length) return false;
    const start = this.end;
    this.numbers.set(numbers, start);
    this.end += numbers.length;
    for (let at = 0; at < numbers.length; at += Math.max(RECORD_HEAD, numbers[at + 3] ?? 0)) {
      if (++this.count > SLOTS / 2) return false;
      let slot = (numbers[at] ?? 0) & (SLOTS - 1);
      while (this.taken[slot]) slot = (slot + 1) & (SLOTS - 1);
      this.taken[slot] = 1;
      store(this.numbers, FIRST_SLOT + slot, start + at);
    }
    return true;
  }
}

export class AnswerReader {
  readonly numbers: Int32Array;
  private readonly letters: Uint16Array;

  constructor(private readonly memory: SharedArrayBuffer) {
    [this.numbers, this.letters] = [new Numbers(memory), new Letters(memory)];
  }

  has(key: string): boolean {
    return this.find(key) > 0;
  }

  get(key: string): Answer | undefined {
    const at = this.find(key);
    if (at === 0) return undefined;
    const answer = new Octets(this.memory, 4 * at + bytesBeforeAnswer(key.length));
    return decode(answer, this.numbers[at + 2] ?? 0);
  }

  /** Where the record starts, or 0. */
  private find(key: string): number {
    const { numbers, letters } = this;
    if (load(numbers, HEADER.isVoid)) return 0;
    const hash = hashOf(key);
    for (let slot = hash & (SLOTS - 1); ; slot = (slot + 1) & (SLOTS - 1)) {
      const at = load(numbers, FIRST_SLOT + slot);
      if (at === 0) return 0;
      if (numbers[at] !== hash || numbers[at + 1] !== key.length) continue;
      let same = 0;
      while (same < key.length && letters[2 * (at + RECORD_HEAD) + same] === key.charCodeAt(same)) same++;
      if (same === key.length) return at;
    }
  }
}
