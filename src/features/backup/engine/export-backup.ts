import { TextReader, Uint8ArrayReader, ZipWriter } from '@zip.js/zip.js/lib/zip-core-native.js';
import type { StoredBlob } from '@/core/workspace/records';
import type { Db } from '@/store/db';
import type { StoredRecord } from '@/store/table';
import { FORMAT_VERSION } from '@/store/migrations';
import { keyOf, type RecordKey } from '@/store/record-id';
import { copiedTables, type CopiedTable } from './copied';
import type { Outbound } from './outbound';
import { atRest, encodeFile, FILE_LENGTH, type Line } from './record-file';

export interface Manifest {
  format: 'deskhand-backup';
  version: number;
  files: string[];
}

async function* linesOfTable(db: Db, { name: table, copies }: CopiedTable): AsyncGenerator<Line> {
  const pageSize = copies.isLarge ? 4 : 250;
  let page: StoredRecord[] = await db.table(table).limit(pageSize).toArray();
  while (page.length > 0) {
    let key: RecordKey = '';
    for (const value of page) yield { table, key: (key = keyOf(db, table, value)), value };
    page = await db.table(table).where(':id').above(key).limit(pageSize).toArray();
  }
}

interface Options {
  outbound: Outbound;
  report: (share: number) => Promise<void>;
}

/** Streams every portable record into a ZIP file. The browser holds the result, on disk if it is large. */
export async function exportBackup(db: Db, { outbound, report }: Options): Promise<Blob> {
  const tables = [...(await copiedTables(db)).values()];
  const counts = await Promise.all(tables.map(({ name }) => db.table(name).count()));
  const total = counts.reduce((sum, count) => sum + count, 1);
  const pipe = new TransformStream<Uint8Array, Uint8Array>();
  const zip = new ZipWriter(pipe.writable, { useWebWorkers: false });
  const manifest: Manifest = { format: 'deskhand-backup', version: FORMAT_VERSION, files: [] };
  let lines: string[] = [];
  let length = 0;
  let done = 0;

  async function closeFile(): Promise<void> {
    const name = `records/${String(manifest.files.length + 1).padStart(6, '0')}.jsonl`;
    await zip.add(name, new TextReader(encodeFile(lines)));
    manifest.files.push(name);
    [lines, length] = [[], 0];
  }

  async function writeAll(): Promise<void> {
    for (const table of tables) {
      for await (const stored of linesOfTable(db, table)) {
        await report(++done / total);
        const line = atRest(table, stored);
        if (!line) continue;
        if (table.name === 'blobs')
          await zip.add(
            `attachments/${String(line.key)}`,
            new Uint8ArrayReader(await outbound.blob(line.value as unknown as StoredBlob)),
          );
        const text = await outbound.line(line);
        lines.push(text);
        if ((length += text.length) > FILE_LENGTH) await closeFile();
      }
    }
    await closeFile();
    await zip.add('manifest.json', new TextReader(JSON.stringify(manifest, null, 2)));
    await zip.close();
  }

  const [archive] = await Promise.all([new Response(pipe.readable).blob(), writeAll()]);
  return archive;
}
