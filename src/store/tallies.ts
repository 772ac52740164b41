import type { DBCore, DBCoreMutateRequest, Middleware } from 'dexie';
import type { UsageRow } from '@/core/models/records';

/**
 * A sum over many rows, kept so that each step need not read them all again. Any write to those rows drops it in
 * the same transaction, so one that exists is right. The usual writer then puts it back, with its own row added.
 */
export interface Tally {
  key: string;
  value: unknown;
}

export const DAY_TALLY = 'day';
export const JOURNAL_TALLY = 'journal';

export function chatTally(rootChatId: string): string {
  return `chat:${rootChatId}`;
}

/** By table, the tallies that a write outdates. Null stands for all. */
const OUTDATED: Record<string, (request: DBCoreMutateRequest) => string[] | null> = {
  changeSets: () => [JOURNAL_TALLY],
  usage: (request) =>
    request.type === 'add' || request.type === 'put'
      ? [DAY_TALLY, ...new Set(request.values.map((row: UsageRow) => chatTally(row.rootChatId ?? '')))]
      : null,
};

/** No `await` here: Dexie follows a transaction only through its own promises. */
export const dropTallies: Middleware<DBCore> = {
  stack: 'dbcore',
  name: 'drop-tallies',
  create: (core) => ({
    ...core,
    transaction(stores, mode, options) {
      const drops = mode === 'readwrite' && stores.some((name) => name in OUTDATED);
      return core.transaction(drops ? [...new Set([...stores, 'tallies'])] : stores, mode, options);
    },
    table(name) {
      const [table, outdated] = [core.table(name), OUTDATED[name]];
      if (!outdated) return table;
      return {
        ...table,
        mutate(request) {
          const { trans } = request;
          const keys = outdated(request);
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
