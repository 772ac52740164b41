import { z } from 'zod';
import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import { decodeText, linesOf } from '@/base/text';
import { hashOf } from '@/core/workspace/blobs';
import { readCovered } from '@/core/workspace/veil/carried-blob';
import type { Edits } from '@/store/edits';
import type { Db } from '@/store/db';
import { erasureRules, type StoredRecord } from '@/store/table';
import { FORMAT_VERSION, migrate } from '@/store/migrations';
import { keyOf, recordId, withoutText, type RecordKey } from '@/store/record-id';
import { fromJson, toJson } from '@/store/json';
import { copiedTables, type CopiedTable } from './copied';

/** One record, or with no `value` its deletion. A backup's lines have no stamps. */
export interface Line {
  table: string;
  key: RecordKey;
  value?: StoredRecord;
  at?: number;
  fields?: Record<string, number>;
  /** For a table that keeps both versions: what this one has seen. */
  edits?: Edits;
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
  edits: z.record(z.string(), z.number()).optional(),
});

export function idOf({ table, key }: Line): string {
  return recordId(table, key);
}

/** The line as another device may have it, or null if it has to stay here for now. */
export function atRest<Given extends Line>({ copies }: CopiedTable, line: Given): Given | null {
  const value = line.value && copies.atRest?.(line.value);
  return value === undefined ? line : value && { ...line, value };
}

/** Whether a line deletes something of the user's for good, whose text must then leave the older files too. */
export async function hasErasure(db: Db, lines: Line[]): Promise<boolean> {
  const deletions = await byTable(
    db,
    lines.filter(({ value }) => !value),
  );
  return deletions.some(([table]) => erasureRules(table).final);
}

/** A blob's bytes are not in its line. They are the file `attachments/<hash>` beside it. */
export function encodeLine(line: Line): string {
  if (!line.value) return toJson({ ...line, key: withoutText(line.key) });
  return toJson(line.table === 'blobs' ? { ...line, value: { ...line.value, bytes: undefined } } : line);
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

function decodeLine(db: Db, tables: Map<string, CopiedTable>, text: string, version: number): Line | null {
  const { table, value: stored, ...rest } = lineShape.parse(fromJson(text));
  const declared = tables.get(table);
  if (!declared) throw new Error(`"${table}" is no kind of record that can be imported`);
  if (!stored) return { ...rest, table };
  const value = migrate(declared, stored, version);
  declared.copies.shape.parse(value);
  if (toJson(keyOf(db, table, value)) !== toJson(rest.key))
    throw new Error('the key is not that of the record');
  return atRest(declared, { ...rest, table, value });
}

function textLinesOf(bytes: Bytes): string[] {
  return linesOf(decodeText(bytes)).filter((line) => line.trim());
}

/** Every line of a file, checked and in today's format. It throws unless the whole file is good. */
export async function decodeFile(db: Db, name: string, bytes: Bytes): Promise<Line[]> {
  const tables = await copiedTables(db);
  const [header = '', ...lines] = textLinesOf(bytes);
  let number = 1;
  try {
    const { version, count } = headerShape.parse(JSON.parse(header));
    assertKnownVersion(version);
    if (count !== lines.length) throw damaged(name, `${lines.length} of ${count} records`);
    return lines.flatMap((line) => (number++, decodeLine(db, tables, line, version) ?? []));
  } catch (error) {
    if (error instanceof DeskhandError) throw error;
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : (error as Error).message;
    throw damaged(name, `line ${number}: ${cause.slice(0, 200)}`);
  }
}

/**
 * The file without these of its records. The others stay as they were written, in the file's own version, except that
 * a deletion loses the text that format 1 left in its key.
 */
export function withoutRecords(bytes: Bytes, ids: Set<string>): string {
  const [header = '', ...lines] = textLinesOf(bytes);
  const kept = lines.flatMap((text) => {
    const line = JSON.parse(text) as Line;
    return ids.has(idOf(line)) ? [] : line.value ? text : encodeLine(line);
  });
  return [JSON.stringify({ ...JSON.parse(header), count: kept.length }), ...kept, ''].join('\n');
}

/** The blob with its bytes. They are checked, since Undo would write them to the disk unseen. Covered ones are checked by `bytesOf`. */
export async function withBytes(line: Line, bytes: Bytes | null): Promise<Line> {
  const hash = String(line.key);
  const content = bytes && ((await hashOf(bytes)) === hash ? { bytes } : readCovered(bytes));
  if (!content) throw damaged(`attachments/${hash}`, bytes ? 'wrong content' : 'missing');
  return { ...line, value: { hash, ...content } };
}

/** In the order in which the tables first occur. */
export async function byTable(db: Db, lines: Line[]): Promise<[CopiedTable, Line[]][]> {
  const tables = await copiedTables(db);
  return [...Map.groupBy(lines, ({ table }) => tables.get(table) as CopiedTable)];
}
