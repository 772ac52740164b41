import { z } from 'zod';
import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import { decodeText } from '@/base/text';
import { openZip } from '@/base/zip-reader';
import { noteBranchPoints } from '@/core/chat/branch-points';
import { parseArguments } from '@/core/operations/call-request';
import { atomically, type Db } from '@/store/db';
import type { StoredRecord } from '@/store/migration';
import { disarm } from './disarm';
import {
  assertKnownVersion,
  byTable,
  damaged,
  decodeFile,
  storeRecords,
  withBytes,
  type Line,
} from './record-file';

const MAX_FILE_MEGABYTES = 64;
/** Checking takes about this share of the time, and storing the rest. */
const CHECK_SHARE = 0.2;

const manifestShape = z.object({
  format: z.literal('deskhand-backup'),
  version: z.int(),
  files: z.array(z.string()),
});

export interface Merged {
  added: number;
  updated: number;
  unchanged: number;
}

function timeOf(record: StoredRecord): number {
  return typeof record.updatedAt === 'number' ? record.updatedAt : 0;
}

/** `grown` collects the chats that were here already, and got entries. */
async function merge(db: Db, lines: Line[], tally: Merged, grown: Set<string>): Promise<void> {
  for (const [table, group] of byTable(lines)) {
    const own: (StoredRecord | undefined)[] = await db.table(table).bulkGet(group.map(({ key }) => key));
    const values = group.flatMap(({ value }, index) => {
      const mine = own[index];
      const arriving = value && (!mine || timeOf(value) > timeOf(mine)) ? disarm(table, value, mine) : null;
      tally[arriving ? (mine ? 'updated' : 'added') : 'unchanged']++;
      return arriving ? [arriving] : [];
    });
    if (table === 'entries') {
      for (const chat of await db.chats.bulkGet([...new Set(values.map(({ chatId }) => String(chatId)))]))
        if (chat) grown.add(chat.id);
    }
    await storeRecords(db, table, values);
  }
}

/** Adds what is missing, and takes the later of two versions. It deletes nothing, and checks everything first. */
export async function importBackup(
  db: Db,
  archive: Blob,
  report: (share: number) => Promise<void>,
): Promise<Merged> {
  const zipped = await openZip(archive);
  // A backup that was unpacked and packed again often sits in a directory.
  const root = zipped
    .find(({ name }) => /^([^/]+\/)?manifest\.json$/.test(name))
    ?.name.replace(/manifest\.json$/, '');
  const byName = new Map(zipped.map((file) => [file.name, file]));
  async function read(name: string): Promise<Bytes> {
    const file = byName.get(`${root}${name}`);
    if (file && file.size <= MAX_FILE_MEGABYTES * 1024 * 1024) return file.bytes();
    throw damaged(name, file ? `over ${MAX_FILE_MEGABYTES} MB` : 'missing');
  }

  const manifest = manifestShape.safeParse(
    root === undefined ? null : parseArguments(decodeText(await read('manifest.json'))),
  );
  if (!manifest.success) throw new DeskhandError('not_a_backup', 'This ZIP file is not a Deskhand backup.');
  assertKnownVersion(manifest.data.version);
  // Last table first, so that an import which is cut short leaves no chat without its messages.
  const files = manifest.data.files.toReversed();

  async function forEachBatch(
    from: number,
    to: number,
    take: (lines: Line[]) => Promise<void>,
  ): Promise<void> {
    for (const [index, name] of files.entries()) {
      await report(from + ((to - from) * index) / files.length);
      const lines = decodeFile(db, name, await read(name));
      for (const line of lines.filter(({ table }) => table === 'blobs')) {
        await take([await withBytes(line, await read(`attachments/${String(line.key)}`))]);
        await report(from + ((to - from) * index) / files.length);
      }
      await take(lines.filter(({ table }) => table !== 'blobs'));
    }
  }

  await forEachBatch(0, CHECK_SHARE, async () => {});
  const tally: Merged = { added: 0, updated: 0, unchanged: 0 };
  const grown = new Set<string>();
  await forEachBatch(CHECK_SHARE, 1, (lines) => atomically(db, () => merge(db, lines, tally, grown)));
  for (const chatId of grown) await atomically(db, () => noteBranchPoints(db, chatId, { afterLeaf: true }));
  return tally;
}
