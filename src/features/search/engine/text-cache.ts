import type { Table } from 'dexie';
import { bytesOf } from '@/base/search-memory';
import type { Searchable } from '@/features/search/contract';

const PAGE = 2000;
/** Past this many changed ranges, one that spans them all is quicker to read. */
const MAX_RANGES = 50;
/** A changed range is read at once, so past this many pages everything is read again. */
const MAX_CHANGED_PAGES = 10;
/** What a document takes beside its text. */
const DOC_BYTES = 120;

export interface Doc {
  id: string;
  time: number;
  /** In lower case. */
  text: string;
}

type Row = object;

const sizeOf = (docs: Doc[]): number => docs.reduce((sum, { text }) => sum + DOC_BYTES + bytesOf(text), 0);

/**
 * The searchable text of one table. A plain scan of it needs no index to build, and finds Chinese words,
 * which have no spaces to split at. The newest `budget` bytes stay in memory, and the rest is read each time.
 */
export class TextCache {
  /** By falling id. It holds every row from `oldest` on. */
  private docs: Doc[] = [];
  private oldest: string | null = null;
  private complete = false;
  private size = 0;
  private stale: [from: string, to: string][] | 'all' = [];

  constructor(
    private readonly table: Table<Row, string>,
    private readonly source: Searchable<Row>,
    private readonly budget: number,
  ) {}

  /** Notes that the rows with these keys may have changed. */
  invalidate(from: unknown, to: unknown): void {
    if (this.stale === 'all' || typeof from !== 'string' || typeof to !== 'string') this.stale = 'all';
    else if (this.stale.push([from, to]) > MAX_RANGES) {
      const ends = this.stale.flat().sort();
      this.stale = [[ends[0] ?? from, ends.at(-1) ?? to]];
    }
  }

  /** Lets go of the oldest text, until `budget` is left. Not during a reading. */
  shrink(budget: number): void {
    while (this.size > budget) {
      this.size -= sizeOf(this.docs.splice(-1));
      [this.oldest, this.complete] = [this.docs.at(-1)?.id ?? null, false];
    }
  }

  /** Newest first, a page at a time. Only one reading may be under way. */
  async *pages(): AsyncGenerator<Doc[]> {
    await this.refresh();
    yield this.docs;
    for (let before = this.oldest, ended = this.complete; !ended;) {
      const rows = await (before === null ? this.table.toCollection() : this.table.where(':id').below(before))
        .reverse()
        .limit(this.page)
        .toArray();
      const docs = this.toDocs(rows);
      const adjoins = before === this.oldest;
      before = rows.map((row) => this.keyOf(row)).at(-1) ?? before;
      ended = rows.length < this.page;
      if (adjoins && this.size < this.budget) {
        this.docs.push(...docs);
        this.size += sizeOf(docs);
        [this.oldest, this.complete] = [before, ended];
      }
      yield docs;
    }
  }

  private get page(): number {
    return this.source.rowsAtOnce ?? PAGE;
  }

  private keyOf(row: Row): string {
    return Reflect.get(row, String(this.table.schema.primKey.keyPath)) as string;
  }

  private toDocs(rows: Row[]): Doc[] {
    return rows
      .map((row) => ({
        id: this.keyOf(row),
        time: this.source.timeOf(row),
        text: this.source.textOf(row).toLowerCase(),
      }))
      .filter(({ text }) => text);
  }

  private async refresh(): Promise<void> {
    const ranges = this.stale;
    this.stale = [];
    if (ranges === 'all') return this.clear();
    for (const [from, to] of ranges) {
      const changed = await this.table
        .where(':id')
        .between(from, to, true, true)
        .limit(MAX_CHANGED_PAGES * this.page)
        .toArray();
      if (changed.length === MAX_CHANGED_PAGES * this.page) return this.clear();
      const isHeld = ({ id }: Doc): boolean => this.complete || (this.oldest !== null && id >= this.oldest);
      const fresh = this.toDocs(changed.reverse()).filter(isHeld);
      const indexOf = (test: (id: string) => boolean): number => {
        const index = this.docs.findIndex(({ id }) => test(id));
        return index < 0 ? this.docs.length : index;
      };
      const [start, end] = [indexOf((id) => id <= to), indexOf((id) => id < from)];
      this.size += sizeOf(fresh) - sizeOf(this.docs.splice(start, end - start, ...fresh));
    }
    this.shrink(this.budget);
  }

  private clear(): void {
    [this.docs, this.oldest, this.complete, this.size] = [[], null, false, 0];
  }
}
