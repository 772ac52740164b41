import type { DBCore, DBCoreMutateRequest, Middleware } from 'dexie';

/**
 * A sum over many rows, kept so that each step need not read them all again. Any write to those rows drops it in
 * the same transaction, so one that exists is right. The usual writer then puts it back, with its own row added.
 */
export interface Tally {
  key: string;
  value: unknown;
}

/** A tally's key. With `by` there is one tally for each value of that field, under `<key>:<value>`. */
export interface TallyName {
  key: string;
  by?: string;
}

/** Null stands for all, since a deletion does not say what its rows held. */
function outdatedBy(request: DBCoreMutateRequest, names: TallyName[]): string[] | null {
  const rows = request.type === 'add' || request.type === 'put' ? request.values : null;
  if (!rows && names.some(({ by }) => by)) return null;
  const keys = names.flatMap(({ key, by }) =>
    by && rows ? rows.map((row) => `${key}:${row[by] ?? ''}`) : key,
  );
  return [...new Set(keys)];
}

/** No `await` here: Dexie follows a transaction only through its own promises. */
export function dropTallies(outdates: Record<string, TallyName[]>): Middleware<DBCore> {
  return {
    stack: 'dbcore',
    name: 'drop-tallies',
    create: (core) => ({
      ...core,
      transaction(stores, mode, options) {
        const drops = mode === 'readwrite' && stores.some((name) => name in outdates);
        return core.transaction(drops ? [...new Set([...stores, 'tallies'])] : stores, mode, options);
      },
      table(name) {
        const [table, names] = [core.table(name), outdates[name]];
        if (!names) return table;
        return {
          ...table,
          mutate(request) {
            const { trans } = request;
            const keys = outdatedBy(request, names);
            const all = { type: 2, lower: '', upper: '\uffff' } as const;
            const dropped = core
              .table('tallies')
              .mutate(keys ? { type: 'delete', trans, keys } : { type: 'deleteRange', trans, range: all });
            return table.mutate(request).finally(() => dropped);
          },
        };
      },
    }),
  };
}
