import type { StringKey } from '@/kit/i18n';
import { listOf } from '@/kit/slots';
import type { Db } from '@/store/db';

/** Only these: any other text is shown as it will be used, even if it happens to be an id. */
const ID_ARGUMENT = /^(id|\w+_id|depends_on)$/;

export interface NamedRecord {
  argument: string;
  id: string;
  kind: StringKey;
  name: string;
}

/** The records that a call's arguments point at. An id that leads nowhere is left out. */
export async function namedRecords(db: Db, input: object): Promise<NamedRecord[]> {
  const records: NamedRecord[] = [];
  for (const [argument, value] of Object.entries<unknown>({ ...input })) {
    if (!ID_ARGUMENT.test(argument)) continue;
    for (const id of [value].flat().filter((one) => typeof one === 'string')) {
      for (const { label: kind, nameOf } of listOf('recordKinds')) {
        const name = await nameOf(db, id);
        if (name) records.push({ argument, id, kind, name });
      }
    }
  }
  return records;
}
