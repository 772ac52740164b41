import { Dexie, RangeSet, type ObservabilitySet, type Table } from 'dexie';

export interface RowSet<Row> {
  table: Table<Row, string>;
  /** Reads the whole set, in any order. */
  readAll: () => Promise<Row[]>;
  belongs: (row: Row) => boolean;
  order: (a: Row, b: Row) => number;
}

/** The rows that a transaction wrote. Of a bulk write Dexie tells only a range. */
function writtenIds({ db, name }: Table, parts: ObservabilitySet): string[] | 'any' {
  const written = parts.all ?? parts[`idb://${db.name}/${name}/`];
  const ids: string[] = [];
  for (const { from, to } of written ? new RangeSet().add(written) : []) {
    if (typeof from !== 'string' || from !== to) return 'any';
    ids.push(from);
  }
  return ids;
}

async function reread<Row extends { id: string }>(
  { table, readAll, belongs, order }: RowSet<Row>,
  rows: Row[],
  ids: string[] | 'any',
): Promise<Row[]> {
  if (ids === 'any') return (await readAll()).filter(belongs).sort(order);
  const stale = new Set(ids);
  const fresh = (await table.bulkGet([...stale])).filter((row) => row !== undefined).filter(belongs);
  const kept = rows.filter(({ id }) => !stale.has(id));
  return fresh.length === 0 && kept.length === rows.length ? rows : [...kept, ...fresh].sort(order);
}

/** A set of rows in its order. A live query would read every one again at each change; this reads those written. */
export function watchRows<Row extends { id: string }>(
  set: RowSet<Row>,
  onRows: (rows: Row[]) => void,
  onError: (error: unknown) => void,
): () => void {
  let watching = true;
  // Reads take turns, so that an older row never replaces a newer one.
  let latest = Promise.resolve<Row[]>([]);
  // What waits for its turn. Later writes join it, so a burst costs one read.
  let waiting: string[] | 'any' | null = null;

  function refresh(ids: string[] | 'any'): void {
    const joined = waiting !== null;
    waiting = ids === 'any' || waiting === 'any' ? 'any' : [...(waiting ?? []), ...ids];
    if (joined) return;
    latest = latest.then((rows) => {
      const due = waiting ?? [];
      waiting = null;
      return watching ? Dexie.ignoreTransaction(() => reread(set, rows, due)) : rows;
    });
    latest.then(
      (rows) => watching && onRows(rows),
      (error: unknown) => watching && onError(error),
    );
  }

  function onWrite(parts: ObservabilitySet): void {
    const ids = writtenIds(set.table, parts);
    if (ids === 'any' || ids.length > 0) refresh(ids);
  }

  Dexie.on.storagemutated.subscribe(onWrite);
  refresh('any');
  return () => {
    watching = false;
    Dexie.on.storagemutated.unsubscribe(onWrite);
  };
}
