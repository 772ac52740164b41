import type { Bytes } from '@/base/entries';
import { hasCode } from '@/base/errors';
import { bytesOf } from '@/base/search-memory';
import { decodeText, isBinary, isValidText } from '@/base/text';
import type { KnownSecrets } from '@/core/secrets/known-secrets';
import { MAX_FILE_BYTES } from '@/core/workspace/disk/disk';
import { isDependency } from '@/core/workspace/veil/names';
import type { Workspace } from '@/core/workspace/workspace';
import { pacer } from './pacer';
import { trigramsOf, type Trigrams } from './trigrams';

/** Reading many files as one Blob spares a round trip to the browser for each. */
const BATCH_FILES = 250;
const BATCH_BYTES = 8 * 1024 * 1024;

/** What reading a file has shown. */
export interface Traits {
  isNotUtf8?: boolean;
  /** Its text is its bytes, but for line ends and a BOM. */
  isPlain?: boolean;
}

export interface Held extends Traits {
  /** For a text that is kept, they follow after the search that read it. */
  trigrams?: Trigrams;
  /** With \n for every line end. A file past the budget keeps only its trigrams. */
  text?: string;
}

export interface Source extends Traits {
  path: string;
  /** Absent for a file that was named, and so not listed. */
  content?: Blob | Bytes;
  /** What is in memory of it. */
  held?: Held;
}

/** By source. Null for a file that is too large or unreadable. */
export type Texts = Map<Source, string | null>;

function textOf(bytes: Bytes | null, source: Source): string {
  const text = bytes ? decodeText(bytes) : '';
  if (!bytes || isBinary(text)) return '';
  source.isNotUtf8 = text.includes('\uFFFD') && !isValidText(bytes, 'utf-8');
  // UTF-16 starts with one of two bytes that UTF-8 never has.
  source.isPlain = !source.isNotUtf8 && (bytes[0] ?? 0) < 0xfe;
  return text.replace(/\r\n?/g, '\n');
}

export const sizeOf = ({ content }: Source): number => (content instanceof Blob ? content.size : 0);

async function readOne(workspace: Workspace, source: Source): Promise<string | null> {
  try {
    return textOf(await workspace.read(source.path), source);
  } catch (error) {
    if (!hasCode(error, 'file_too_large', 'disk_error', 'blocked_name')) throw error;
    return null;
  }
}

/** Null if the batch cannot be read as it was listed: a file in it has changed since, or is unreadable. */
async function readTogether(batch: Source[], secrets: KnownSecrets): Promise<string[] | null> {
  const blobs = batch.map(({ content }) => content).filter((content) => content instanceof Blob);
  if (blobs.length < batch.length || blobs.some(({ size }) => size > MAX_FILE_BYTES)) return null;
  const buffer = await new Blob(blobs).arrayBuffer().catch(() => null);
  if (!buffer) return null;
  const texts: string[] = [];
  let at = 0;
  for (const source of batch) {
    const text = textOf(new Uint8Array(buffer, at, sizeOf(source)), source);
    at += sizeOf(source);
    // Covered before it is matched, or a pattern could spell out a secret by whether it matches.
    texts.push(isDependency(source.path) ? text : await secrets.coverText(text, 'file'));
    source.isPlain &&= texts.at(-1) === text;
  }
  return texts;
}

export function batchesOf(sources: Source[]): Source[][] {
  const batches: Source[][] = [];
  let [batch, bytes]: [Source[], number] = [[], Infinity];
  for (const source of sources) {
    const size = source.content instanceof Blob ? sizeOf(source) : Infinity;
    if (batch.length === BATCH_FILES || bytes + size > BATCH_BYTES) {
      batches.push((batch = []));
      bytes = 0;
    }
    batch.push(source);
    bytes += size;
  }
  return batches;
}

/**
 * Up to `budget` bytes of files' text. What is kept goes by the `File` that it was read from, which the disk
 * replaces when the file changes.
 */
export class HeldTexts {
  private readonly held = new Map<Blob, Held>();
  private used = 0;
  private secrets = new Set<string>();

  constructor(private readonly budget: number) {}

  get(content: Blob): Held | undefined {
    return this.held.get(content);
  }

  add(content: Blob, held: Omit<Held, 'text'>): Held {
    this.held.set(content, held);
    return held;
  }

  /** Keeps the texts while less than `budget` is in use. */
  async read(
    workspace: Workspace,
    batch: Source[],
    secrets: KnownSecrets,
    budget = this.budget,
  ): Promise<Texts> {
    const together = await readTogether(batch, secrets);
    const texts = together ?? (await Promise.all(batch.map((source) => readOne(workspace, source))));
    for (const [index, source] of batch.entries()) {
      const [text, { content, isNotUtf8, isPlain }] = [together?.[index], source];
      if (text === undefined || !(content instanceof Blob)) continue;
      source.held = Object.assign(this.held.get(content) ?? this.add(content, {}), { isNotUtf8, isPlain });
      if (source.held.text !== undefined) continue;
      const bytes = bytesOf(text);
      if (this.used + bytes > budget) source.held.trigrams ??= trigramsOf(text);
      else {
        source.held.text = text;
        this.used += bytes;
      }
    }
    return new Map(batch.map((source, index) => [source, texts[index] ?? null]));
  }

  /** A secret that became known after a file was read is still bare in that file's text, so the file is forgotten. */
  async forgetSecrets(known: KnownSecrets): Promise<void> {
    const all = [...known.keys, ...known.tokens.values()];
    if (all.every((one) => this.secrets.has(one))) return;
    const pace = pacer(100);
    for (const held of this.held.values()) {
      const pause = pace();
      if (pause) await pause;
      if (held.text !== undefined && known.find(held.text).length === 0) continue;
      this.release(held);
      held.trigrams = undefined;
    }
    this.secrets = new Set(all);
  }

  /** Lets go of the texts that were read first, until `budget` is left. Their trigrams stay. */
  shrink(budget: number): void {
    for (const held of this.held.values()) {
      if (this.used <= budget) return;
      this.release(held);
    }
  }

  /** If `sources` would not fit beside the rest, drops the rest: other folders, and files that have changed. */
  makeRoom(sources: Source[]): boolean {
    const needed = sources.reduce((sum, source) => sum + (source.held ? 0 : sizeOf(source)), 0);
    if (this.used + needed <= this.budget) return false;
    const kept = new Set(sources.map(({ content }) => content));
    for (const [content, held] of this.held) {
      if (kept.has(content)) continue;
      this.release(held);
      this.held.delete(content);
    }
    return true;
  }

  /** In slices, so that the next search need not wait. */
  async addTrigrams(): Promise<void> {
    const pace = pacer(20);
    for (const held of this.held.values()) {
      if (held.trigrams || held.text === undefined) continue;
      await pace();
      if (held.text !== undefined) held.trigrams ??= trigramsOf(held.text);
    }
  }

  private release(held: Held): void {
    this.used -= bytesOf(held.text ?? '');
    held.text = undefined;
  }
}
