import type { DBCore, DBCoreMutateRequest, DBCoreTable, Middleware, Transaction } from 'dexie';
import type { Change } from './device-records';
import { recordId, type RecordKey } from './record-id';

export function changeOf(table: string, key: RecordKey, deleted = false): Change {
  const change = { id: recordId(table, key), at: Date.now(), revision: Math.random() };
  return deleted ? { ...change, deleted: 1 } : { ...change, deleted: 0, key };
}

/** No `await` here: Dexie follows a transaction only through its own promises. */
function logged(core: DBCore, table: DBCoreTable): DBCoreTable {
  const { primaryKey } = table.schema;
  function write(request: DBCoreMutateRequest, keys: RecordKey[]): ReturnType<DBCoreTable['mutate']> {
    const values = keys.map((key) => changeOf(table.name, key, request.type.startsWith('delete')));
    const log = core.table('changes').mutate({ type: 'put', trans: request.trans, values });
    const written = table.mutate(request);
    // Both are always settled, so that a transaction which aborts leaves no rejection unhandled.
    return written.finally(() => log);
  }
  return {
    ...table,
    mutate(request) {
      // An upgrade is no edit. Logged, it would make this device's old records outrank newer ones in the mirror.
      if ((request.trans as IDBTransaction).mode === 'versionchange') return table.mutate(request);
      if (request.type === 'delete') return write(request, request.keys);
      if (request.type !== 'deleteRange')
        return write(
          request,
          request.values.map((value) => primaryKey.extractKey?.(value)),
        );
      return table
        .query({ trans: request.trans, values: false, query: { index: primaryKey, range: request.range } })
        .then(({ result }) => write(request, result));
    },
  };
}

/** Notes each write to one of `tables` in `changes`, in the same transaction, whichever feature makes it. */
export function changeLog(tables: string[]): Middleware<DBCore> {
  return {
    stack: 'dbcore',
    name: 'change-log',
    create: (core) => ({
      ...core,
      transaction: (stores, mode, options) =>
        core.transaction(mode === 'readwrite' ? [...new Set([...stores, 'changes'])] : stores, mode, options),
      table: (name) => (tables.includes(name) ? logged(core, core.table(name)) : core.table(name)),
    }),
  };
}

/** For a table that was local until now: has a mirror that is already running take in its rows. */
export async function startCopying(transaction: Transaction, table: string): Promise<void> {
  const keys = (await transaction.table(table).toCollection().primaryKeys()) as RecordKey[];
  await transaction.table('changes').bulkPut(keys.map((key) => changeOf(table, key)));
}
