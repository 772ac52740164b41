import type { Transaction } from 'dexie';
import type { Declaration, Declarations, StoredRecord } from './table';

/** Each version needs its fixture in `tests/fixtures/`. */
export const FORMAT_VERSION = 2;

/** Brings a row from a file of version `from` up to date, by the steps that the database takes. */
export function migrate({ migrations }: Declaration, row: StoredRecord, from: number): StoredRecord {
  return Object.entries(migrations ?? {})
    .filter(([version]) => Number(version) > from)
    .reduce((older, [, step]) => step.row?.(older) ?? older, row);
}

/** Takes the database from the version before to `version`. */
export async function upgrade(
  transaction: Transaction,
  tables: Declarations,
  version: number,
): Promise<void> {
  for (const { name, migrations } of tables.values()) {
    const transform = migrations?.[version]?.row;
    if (!transform) continue;
    await transaction
      .table(name)
      .toCollection()
      .modify((row: StoredRecord, slot) => {
        slot.value = transform(row);
        return slot.value !== row;
      });
  }
  for (const { migrations } of tables.values()) await migrations?.[version]?.database?.(transaction);
}
