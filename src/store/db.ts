import { Dexie, type DBCore, type DexieOptions, type Middleware } from 'dexie';
import type { Layout } from './layout';
import { FORMAT_VERSION, upgrade } from './migrations';
import type { Declarations } from './table';

/** Each `tables.ts` adds its tables here. */
export interface Db extends Dexie {
  /** They load on first use. A transaction may await this. */
  declarations: () => Promise<Declarations>;
}

export interface Schema {
  layout: Layout;
  load: () => Promise<Declarations>;
}

interface OpenOptions extends DexieOptions {
  /** What every write passes through, from `writing.ts`. Without it the connection only reads, and needs less code. */
  writing?: Middleware<DBCore>[];
  /** A newer version of the app has the database. This connection is closed for good. */
  onOutdated?: () => void;
}

const READ_ONLY: Middleware<DBCore> = {
  stack: 'dbcore',
  create: (core) => ({
    ...core,
    transaction(stores, mode, options) {
      if (mode === 'readwrite') throw new Error('Only the engine writes to the database.');
      return core.transaction(stores, mode, options);
    },
  }),
};

export function openDb(
  { layout, load }: Schema,
  { onOutdated, writing = [READ_ONLY], ...options }: OpenOptions = {},
  formatVersion = FORMAT_VERSION,
): Db {
  // Strict durability: an accepted message or a journal row must survive a power cut.
  // No query cache: it hears of another tab's write late, and the loop decides from what it reads.
  const db = new Dexie('deskhand', {
    chromeTransactionDurability: 'strict',
    cache: 'disabled',
    ...options,
  }) as Db;
  let loaded: Declarations | undefined;
  db.declarations = async () => (loaded ??= await Dexie.waitFor(load()));

  // Dexie adds the tables and indexes that are missing, so each version can be given today's.
  db.version(1).stores(layout.stores);
  for (let version = 2; version <= formatVersion; version++)
    db.version(version)
      .stores(layout.stores)
      .upgrade(async (transaction) => upgrade(transaction, await db.declarations(), version));
  for (const middleware of writing) db.use(middleware);

  // Left alone, Dexie reopens a newer database, and old code would write old shapes into it.
  const retire = (): false => {
    db.close({ disableAutoOpen: true });
    onOutdated?.();
    return false;
  };
  // Dexie stores ten times the version, and counts up by one when it only adds missing indexes.
  const isNewer = (stored: number | null): boolean =>
    stored === null || Math.floor(stored / 10) > formatVersion;
  db.on('versionchange', ({ newVersion }) => (isNewer(newVersion) ? retire() : undefined));
  db.on('ready', () => isNewer(db.backendDB().version) && retire(), true);
  return db;
}

/**
 * Runs `work` as one transaction. It may await nothing but the database. That rules out a loop which awaits
 * a function that happens to need no request: Dexie loses the transaction after 100 such steps.
 */
export function atomically<T>(db: Db, work: () => Promise<T>): Promise<T> {
  return db.transaction('rw', db.tables, async () => await work());
}
