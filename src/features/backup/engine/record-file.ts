import { z } from 'zod';
import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import { decodeText, linesOf } from '@/base/text';
import { hashOf } from '@/core/workspace/blobs';
import { readCovered } from '@/core/workspace/veil/carried-blob';
import type { Db } from '@/store/db';
import type { StoredRecord } from '@/store/migration';
import { FORMAT_VERSION, migrate } from '@/store/migrations';
import { isPortable, recordId, type PortableTable, type RecordKey } from '@/store/tables';
import { fromJson, toJson } from './json';
import { SHAPES } from './shapes';

/** One record, or with no `value` its deletion. A backup's lines have no stamps. */
export interface Line {
  table: PortableTable;
  key: RecordKey;
  value?: StoredRecord;
  at?: number;
  fields?: Record<string, number>;
}

/** A file is closed once it holds this many characters, so that memory holds one small file at a time. */
export const FILE_LENGTH = 2_000_000;

const FORMAT = 'deskhand-records';
const keyPart = z.union([z.string(), z.number()]);
const headerShape = z.object({ format: z.literal(FORMAT), version: z.int().min(1), count: z.int() });
const lineShape = z.object({
  table: z.string(),
  key: z.union([keyPart, z.array(keyPart)]),
  value: z.record(z.string(), z.unknown()).optional(),
  at: z.number().optional(),
  fields: z.record(z.string(), z.number()).optional(),
});

export function idOf({ table, key }: Line): string {
  return recordId(table, key);
}

export function keyOf(db: Db, table: PortableTable, value: StoredRecord): RecordKey {
  const { keyPath } = db.table(table).schema.primKey;
  return (
    Array.isArray(keyPath) ? keyPath.map((field) => value[field]) : value[String(keyPath)]
  ) as RecordKey;
}

/** A write that is under way belongs to this device: another would try to finish it. */
export function mayTravel({ table, value }: Line): boolean {
  return !(table === 'changeSets' && value?.state === 'applying');
}

const ERASABLE: PortableTable[] = ['chats', 'projects', 'ideas', 'tasks', 'sources', 'knowledge', 'memories'];

/** Whether it deletes something of the user's for good, whose text must then leave the older files too. */
export function isPurge({ table, value }: Line): boolean {
  return !value && ERASABLE.includes(table);
}

/** A blob's bytes are not in its line. They are the file `attachments/<hash>` beside it. */
export function encodeLine(line: Line): string {
  return toJson(
    line.table === 'blobs' && line.value ? { ...line, value: { ...line.value, bytes: undefined } } : line,
  );
}

export function encodeFile(lines: string[]): string {
  return [
    JSON.stringify({ format: FORMAT, version: FORMAT_VERSION, count: lines.length }),
    ...lines,
    '',
  ].join('\n');
}

export function damaged(file: string, cause: string): DeskhandError {
  return new DeskhandError('damaged_file', `${file} is incomplete or damaged: ${cause}`, { file, cause });
}

export function assertKnownVersion(version: number): void {
  if (version <= FORMAT_VERSION) return;
  throw new DeskhandError(
    'newer_format',
    'A newer version of Deskhand wrote this. Update Deskhand, and try again.',
  );
}

function decodeLine(db: Db, text: string, version: number): Line {
  const { table, value: stored, ...rest } = lineShape.parse(fromJson(text));
  if (!isPortable(table)) throw new Error(`"${table}" is no kind of record that can be imported`);
  if (!stored) return { ...rest, table };
  const value = migrate(table, stored, version);
  SHAPES[table].parse(value);
  if (toJson(keyOf(db, table, value)) !== toJson(rest.key))
    throw new Error('the key is not that of the record');
  return { ...rest, table, value };
}

/** Every line of a file, checked and in today's format. It throws unless the whole file is good. */
export function decodeFile(db: Db, name: string, bytes: Bytes): Line[] {
  const [header = '', ...lines] = linesOf(decodeText(bytes)).filter((line) => line.trim());
  let number = 1;
  try {
    const { version, count } = headerShape.parse(JSON.parse(header));
    assertKnownVersion(version);
    if (count !== lines.length) throw damaged(name, `${lines.length} of ${count} records`);
    return lines.map((line) => (number++, decodeLine(db, line, version))).filter(mayTravel);
  } catch (error) {
    if (error instanceof DeskhandError) throw error;
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    throw damaged(name, `line ${number}: ${cause.slice(0, 200)}`);
  }
}

/** The blob with its bytes. They are checked, since Undo would write them to the disk unseen. Covered ones are checked by `bytesOf`. */
export async function withBytes(line: Line, bytes: Bytes | null): Promise<Line> {
  const hash = String(line.key);
  const content = bytes && ((await hashOf(bytes)) === hash ? { bytes } : readCovered(bytes));
  if (!content) throw damaged(`attachments/${hash}`, bytes ? 'wrong content' : 'missing');
  return { ...line, value: { hash, ...content } };
}

/** Stores records from a file. Call it in a transaction. */
export async function storeRecords(db: Db, table: PortableTable, values: StoredRecord[]): Promise<void> {
  if (table === 'providers') {
    for (const { id, baseUrl } of values as { id: string; baseUrl: string }[]) {
      const own = await db.providers.get(id);
      // No file can point a key of ours at another host.
      if (!own || new URL(own.baseUrl).origin !== new URL(baseUrl).origin) await db.secrets.delete(id);
    }
  }
  await db.table(table).bulkPut(values);
}

export function byTable(lines: Line[]): [PortableTable, Line[]][] {
  return [...new Set(lines.map(({ table }) => table))].map((name) => [
    name,
    lines.filter(({ table }) => table === name),
  ]);
}
