import type { StringKey } from '@/kit/i18n';
import { listOf } from '@/kit/slots';
import type { Db } from '@/store/db';

/** Only these: any other text is shown as it will be used, even if it happens to be an id. */
const ID_ARGUMENT = /^(ids?|\w+_ids?|depends_on)$/;

export interface NamedRecord {
  argument: string;
  id: string;
  kind: StringKey;
  name: string;
}

export async function recordWith(
  db: Db,
  id: string,
): Promise<Pick<NamedRecord, 'kind' | 'name'> | undefined> {
  for (const { label: kind, nameOf } of listOf('recordKinds')) {
    const name = await nameOf(db, id);
    if (name) return { kind, name };
  }
  return undefined;
}

/** The records that a call's arguments point at. An id that leads nowhere is left out. */
export async function namedRecords(db: Db, input: object): Promise<NamedRecord[]> {
  const records: NamedRecord[] = [];
  for (const [argument, value] of Object.entries<unknown>({ ...input })) {
    if (!ID_ARGUMENT.test(argument)) continue;
    for (const id of [value].flat().filter((one) => typeof one === 'string')) {
      const record = await recordWith(db, id);
      if (record) records.push({ argument, id, ...record });
    }
  }
  return records;
}
