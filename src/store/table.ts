import type { Dexie, Table, Transaction } from 'dexie';
import type { z } from 'zod';
import type { Bytes } from '@/base/entries';
import type { Db } from './db';
import type { Edits } from './edits';
import type { Store } from './store';
import type { TallyName } from './tallies';

export type TableName = Exclude<keyof Db, keyof Dexie | 'declarations'>;
export type RowOf<Name extends TableName> = Db[Name] extends Table<infer Row, infer _Key> ? Row : never;

/** A row of any table. */
export type StoredRecord = Record<string, unknown>;

/** All that one erasure has taken. */
export interface Erased {
  /** By table. A rule that takes text out of other rows adds them as they were, for the rules that follow it. */
  rows: Map<string, StoredRecord[]>;
  /** The ids of the records that are `final`. */
  ids: Set<string>;
  tables: Declarations;
}

export interface ErasureRules<Row> {
  /** The user erases such a record for good, so its text has to leave Audit and the mirror's older files too. */
  final?: true;
  /** Recognises a call in Audit that wrote this row without naming its id. */
  isWrittenBy?: (row: Row, operation: string, input: StoredRecord) => boolean;
  /** Throws if the row cannot go yet. */
  check?: (row: Row) => void;
  /** Mends what stays in this table, after any erasure. These rules run in the order of the list of tables. */
  after?: (store: Store, erased: Erased) => Promise<void>;
}

/** What the user is shown of a row that a backup may not bring by itself. */
export interface Caution {
  effect: 'instructs' | 'contacts' | 'permits' | 'writes';
  title: string;
  /** The instructions, or the address, in full. */
  text: string;
}

export interface BackupRules<Row> {
  /** The row without what would instruct the agent, contact a host or permit something. Null leaves it out. */
  disarm: (row: Row, own: Row | undefined) => Row | null;
  /** With this, the user is offered what `disarm` took out. Without it, that is gone. */
  describe?: (row: Row, own: Row | undefined) => Caution;
}

/**
 * Joins two versions of which neither was made from the other. The first row that it returns keeps the key, and
 * another may take `spareId`. Every device must get the same result.
 */
export type KeepBoth<Row> = (later: Row, earlier: Row, spareId: string) => [Row, ...Row[]];

/** How a table's rows get into a backup and the mirror, and back. */
export interface CopyRules<Row> {
  /** What a row from a file must have for the app to work with it. Other fields pass as they are. */
  shape: z.ZodType;
  /** Of two versions the later wins, as a `whole` or by `fields`. Rows that note their `edits` can keep both. */
  merge:
    | 'whole'
    | 'fields'
    | (StoredRecord extends Row ? KeepBoth<Row> : Row extends { edits: Edits } ? KeepBoth<Row> : never);
  /** A backup can come from anyone, so a row that is not `harmless` has to be disarmed. */
  fromBackup: 'harmless' | BackupRules<Row>;
  /** A row that says nothing. It never replaces one that its device has not seen. */
  isBlank?: (row: Row) => boolean;
  /** The row as another device may have it, without work that is under way here. Null keeps it here. */
  atRest?: (row: Row) => Row | null;
  /** For a row that holds files, in which a scan of its text would find no secret. */
  coverFiles?: (row: Row, cover: (bytes: Bytes) => Promise<Bytes>) => Promise<Row>;
  /** Runs just before rows from a file are stored, in their transaction, and returns those to store. */
  onArrival?: (db: Db, rows: Row[], from: 'backup' | 'mirror') => Promise<Row[]>;
  /** A row can be megabytes, so few are read at a time. */
  isLarge?: true;
}

/** A chat that is being copied into a new one. */
export interface Fork {
  sourceId: string;
  chatId: string;
  /** What was asked for or read from this time on is no part of the fork. */
  until: number;
  /** The fork's id for each entry that it has, oldest first. A turn has the id of its message. */
  turnIds: Map<string, string>;
}

/** One table's step from the format version before. */
export interface Migration {
  /** For the database, backups and the mirror. It returns the row under the same key, and depends on nothing else. */
  row?: (row: StoredRecord) => StoredRecord;
  /** For the database alone, after every table's `row`. It adds what takes several rows, or a local one, to know. */
  database?: (transaction: Transaction) => Promise<void>;
}

export interface TableRules<Row> {
  /** The primary key and then the indexes, in Dexie's syntax. */
  indexes: string;
  /** Each field that names a record with which the row is erased, and that record's table. */
  erasedWith: { [Field in keyof Row]?: TableName | TableName[] };
  /** A `plain` row goes with what it is `erasedWith`, and leaves nothing to do. */
  erasure: 'plain' | ErasureRules<Row>;
  /** A `local` table never leaves the device: keys, permissions, and whatever would start work elsewhere. */
  copies: 'local' | CopyRules<Row>;
  /** `copy` gives a chat's fork the same rows, and needs `chatId` to be part of the key. */
  fork: 'skip' | 'copy' | ((store: Store, fork: Fork) => Promise<void>);
  /** A hash anywhere in a row keeps those contents in `blobs`. */
  namesBlobs?: true;
  /** The tallies that a write to this table drops. */
  outdates?: TallyName[];
  /** By the format version that each leads to. */
  migrations?: Record<number, Migration>;
}

export interface Declaration<Name extends string = string> extends TableRules<StoredRecord> {
  name: Name;
}

/** By name. A table comes before those that it refers to, so a copy made during a run refers to nothing missing. */
export type Declarations = ReadonlyMap<string, Declaration>;

/** Says all that there is to say about a table. Add its row type to `Db` first, and list it in `app/tables.ts`. */
export function defineTable<Name extends TableName>(
  name: Name,
  rules: NoInfer<TableRules<RowOf<Name>>>,
): Declaration<Name> {
  return { name, ...rules } as unknown as Declaration<Name>;
}

export function erasureRules({ erasure }: Declaration): ErasureRules<StoredRecord> {
  return erasure === 'plain' ? {} : erasure;
}

/** The erased rows of one table. */
export function erasedFrom<Name extends TableName>({ rows }: Erased, name: Name): RowOf<Name>[] {
  return (rows.get(name) ?? []) as RowOf<Name>[];
}
