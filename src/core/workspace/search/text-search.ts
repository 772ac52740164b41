import { LRUCache } from 'lru-cache';
import type { Bytes } from '@/base/entries';
import { hasCode } from '@/base/errors';
import { bytesOf } from '@/base/search-memory';
import { clip, decodeText, isBinary, isValidText, linesOf } from '@/base/text';
import { isPacked } from '@/core/documents/formats';
import { KnownSecrets } from '@/core/secrets/known-secrets';
import type { KeySource } from '@/core/secrets/stored-keys';
import { MAX_FILE_BYTES } from '@/core/workspace/disk/disk';
import { isDependency } from '@/core/workspace/veil/names';
import type { Workspace } from '@/core/workspace/workspace';
import { matchLines, studyPattern, type LinePattern } from './pattern';
import {
  compilePattern,
  findFiles,
  recalledFiles,
  type FileQuery,
  type TextMatches,
  type TextQuery,
} from './search';
import { mayHold, trigramsOf, type Trigrams } from './trigrams';

const SNIPPET_LENGTH = 240;
/** Reading many files as one Blob spares a round trip to the browser for each. */
const BATCH_FILES = 250;
const BATCH_BYTES = 8 * 1024 * 1024;
const BATCHES_AT_ONCE = 4;
const MAX_REMEMBERED_QUERIES = 8;

interface Source {
  path: string;
  /** Absent for a file that was named, and so not listed. */
  content?: Blob | Bytes;
  /** What is in memory of it. */
  held?: Held;
  /** Known once it has been read. */
  isNotUtf8?: boolean;
}

interface Held {
  isNotUtf8?: boolean;
  /** For a text that is kept, they follow after the search that read it. */
  trigrams?: Trigrams;
  /** With \n for every line end. A file past the budget keeps only its trigrams. */
  text?: string;
}

/** Tells the share of the files that has been read. It is not known while they are being listed. */
export type OnProgress = (share?: number) => void;

/**
 * For a long loop: returns a pause to await once it has worked for `ms`, and else null. Without pauses the worker
 * would answer nobody, and a search that is merely large would be taken for a runaway pattern.
 */
function pacer(ms: number): () => Promise<void> | null {
  let since = performance.now();
  const pause = async (): Promise<void> => {
    await new Promise((resolve) => setTimeout(resolve));
    since = performance.now();
  };
  return () => (performance.now() - since > ms ? pause() : null);
}

function snippet(line: string, at: number): string {
  if (line.length <= SNIPPET_LENGTH) return line;
  const start = Math.max(0, at - SNIPPET_LENGTH / 4);
  const rest = line.slice(start).replace(/^[\uDC00-\uDFFF]/, '');
  return `${start > 0 ? '…' : ''}${clip(rest, SNIPPET_LENGTH)}${rest.length > SNIPPET_LENGTH ? '…' : ''}`;
}

function textOf(bytes: Bytes | null, source: Source): string {
  const text = bytes ? decodeText(bytes) : '';
  if (!bytes || isBinary(text)) return '';
  source.isNotUtf8 = text.includes('\uFFFD') && !isValidText(bytes, 'utf-8');
  return text.replace(/\r\n?/g, '\n');
}

const sizeOf = ({ content }: Source): number => (content instanceof Blob ? content.size : 0);

/** Null for a file that is too large or unreadable. */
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
  let at = 0;
  const texts = blobs.map(({ size }, index) =>
    textOf(new Uint8Array(buffer, (at += size) - size, size), batch[index] as Source),
  );
  // Covered before it is matched, or a pattern could spell out a secret by whether it matches.
  for (const [index, { path }] of batch.entries())
    if (!isDependency(path)) texts[index] = await secrets.coverText(texts[index] ?? '', 'file');
  return texts;
}

function batchesOf(sources: Source[]): Source[][] {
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

interface Listed {
  sources: Source[];
  hidden: number;
}

async function listSources(workspace: Workspace, query: FileQuery): Promise<Listed> {
  const contents = new Map<string, Blob | Bytes>();
  const paths = await findFiles(
    recalledFiles(workspace, (path, content) => contents.set(path, content)),
    query,
  );
  const sources = paths
    .filter((path) => !workspace.isSecret(path))
    .map((path) => ({ path, content: contents.get(path) }));
  return { sources, hidden: paths.length - sources.length };
}

/** The matching lines of one file. Only the first `limit` are given their numbers and text. */
function matchesIn(
  path: string,
  text: string,
  pattern: LinePattern,
  { limit, context = 0 }: Pick<TextQuery, 'limit' | 'context'>,
): Pick<TextMatches, 'matches' | 'total'> {
  const matches: TextMatches['matches'] = [];
  let [total, line, counted] = [0, 1, 0];
  matchLines(text, pattern, (start, content, at) => {
    if (++total > limit) return;
    for (; counted < start; line++) counted = text.indexOf('\n', counted) + 1;
    matches.push({ path, line, text: snippet(content, at) });
  });
  if (context === 0 || matches.length === 0) return { matches, total };
  const lines = linesOf(text);
  const between = (from: number, to: number): string[] =>
    lines.slice(Math.max(0, from), to).map((one) => snippet(one, 0));
  for (const match of matches) {
    match.before = between(match.line - 1 - context, match.line - 1);
    match.after = between(match.line, match.line + context);
  }
  return { matches, total };
}

/**
 * Searches files, and keeps up to `budget` bytes of them in memory. What is kept goes by the `File`
 * that it was read from, which the disk replaces when the file changes. Run one search at a time.
 */
export class TextSearch {
  private readonly held = new Map<Blob, Held>();
  private used = 0;
  private readonly listed = new LRUCache<string, Listed & { revision: string }>({
    max: MAX_REMEMBERED_QUERIES,
  });

  constructor(
    private readonly budget: number,
    private readonly keys: KeySource,
  ) {}

  async find(
    workspace: Workspace,
    query: TextQuery,
    onProgress: OnProgress = () => {},
  ): Promise<TextMatches> {
    const pattern = studyPattern(compilePattern(query));
    const passes = mayHold(pattern.required);
    const { sources, hidden } = await this.sourcesOf(workspace, query, onProgress);
    const wanted = sources.filter(({ held }) => !held?.trigrams || passes(held.trigrams));
    const result: TextMatches = {
      matches: [],
      total: 0,
      files: 0,
      paths: [],
      skipped: [],
      hidden,
      notUtf8: [],
      documents: [],
    };
    const batches = batchesOf(wanted.filter(({ held }) => held?.text === undefined));
    if (batches.length > 0) this.makeRoom(sources);

    let secrets: Promise<KnownSecrets> | undefined;
    const reading: Promise<Map<Source, string | null>>[] = [];
    let [texts, done] = [new Map<Source, string | null>(), 0];
    const pace = pacer(250);
    for (const source of wanted) {
      const pause = pace();
      if (pause) await pause;
      if (source === batches[done]?.[0]) {
        for (const batch of batches.slice(done + reading.length, done + BATCHES_AT_ONCE)) {
          const read = this.read(workspace, batch, (secrets ??= KnownSecrets.open(this.keys)));
          // It is awaited in its turn, unless an earlier batch fails first.
          read.catch(() => {});
          reading.push(read);
        }
        texts = (await reading.shift()) ?? texts;
        if (batches.length > ++done) onProgress(done / batches.length);
      }
      const text = source.held?.text ?? texts.get(source);
      if (typeof text !== 'string') result.skipped.push(source.path);
      const { matches, total } = matchesIn(source.path, text ?? '', pattern, {
        limit: query.limit - result.total,
        context: query.context,
      });
      result.matches.push(...matches);
      result.total += total;
      result.files += Math.min(total, 1);
      if (total > 0 && query.withPaths) result.paths.push(source.path);
    }
    for (const { path, held, isNotUtf8 = held?.isNotUtf8 } of sources) {
      if (isPacked(path)) result.documents.push(path);
      else if (isNotUtf8) result.notUtf8.push(path);
    }
    if (batches.length > 0) void this.addTrigrams();
    return result;
  }

  /** Lets go of the texts that were read first, until `budget` is left. Their trigrams stay. */
  shrink(budget: number): void {
    for (const held of this.held.values()) {
      if (this.used <= budget) return;
      this.used -= bytesOf(held.text ?? '');
      held.text = undefined;
    }
  }

  /** In slices, so that the next search need not wait. */
  private async addTrigrams(): Promise<void> {
    const pace = pacer(20);
    for (const held of this.held.values()) {
      const { text, trigrams } = held;
      if (trigrams || text === undefined) continue;
      await pace();
      held.trigrams = trigramsOf(text);
    }
  }

  private async sourcesOf(workspace: Workspace, query: FileQuery, onProgress: OnProgress): Promise<Listed> {
    const key = JSON.stringify([query.root, query.glob, query.includeIgnored]);
    const revision = await workspace.revision(query.root);
    const known = this.listed.get(key);
    if (known?.revision === revision) return known;
    onProgress();
    const { sources, hidden } = await listSources(workspace, query);
    for (const source of sources)
      source.held = source.content instanceof Blob ? this.held.get(source.content) : undefined;
    this.listed.delete(key);
    // A file that was named has no listing whose change would start a new revision.
    if (revision && sources.every(({ content }) => content) && sources.length > 0)
      this.listed.set(key, { revision, sources, hidden });
    return { sources, hidden };
  }

  /** If `sources` would not fit beside the rest, drops the rest: other folders, and files that have changed. */
  private makeRoom(sources: Source[]): void {
    const needed = sources.reduce((sum, source) => sum + (source.held ? 0 : sizeOf(source)), 0);
    if (this.used + needed <= this.budget) return;
    const kept = new Set(sources.map(({ content }) => content));
    for (const [content, { text = '' }] of this.held) {
      if (kept.has(content)) continue;
      this.held.delete(content);
      this.used -= bytesOf(text);
    }
    // A copy, since deleting would disturb the cache's own order.
    for (const [key, known] of Array.from(this.listed))
      if (known.sources !== sources) this.listed.delete(key);
  }

  private async read(
    workspace: Workspace,
    batch: Source[],
    secrets: Promise<KnownSecrets>,
  ): Promise<Map<Source, string | null>> {
    const together = await readTogether(batch, await secrets);
    const texts = together ?? (await Promise.all(batch.map((source) => readOne(workspace, source))));
    for (const [index, source] of batch.entries()) {
      const [text, { content }] = [together?.[index], source];
      if (text === undefined || !(content instanceof Blob)) continue;
      source.held = this.held.get(content) ?? { isNotUtf8: source.isNotUtf8 };
      this.held.set(content, source.held);
      if (source.held.text !== undefined) continue;
      const bytes = bytesOf(text);
      if (this.used + bytes > this.budget) source.held.trigrams ??= trigramsOf(text);
      else {
        source.held.text = text;
        this.used += bytes;
      }
    }
    return new Map(batch.map((source, index) => [source, texts[index] ?? null]));
  }
}
