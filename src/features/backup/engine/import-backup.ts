import { z } from 'zod';
import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import { decodeText } from '@/base/text';
import { openZip } from '@/base/zip-reader';
import { noteBranchPoints } from '@/core/chat/branch-points';
import { parseArguments } from '@/core/operations/call-request';
import { atomically } from '@/store/db';
import { ARRIVAL_LOCK } from '@/store/erase';
import type { Store } from '@/store/store';
import { mergeFromBackup, type Merged } from './backup-merge';
import { assertKnownVersion, byTable, damaged, decodeFile, withBytes, type Line } from './record-file';

const MAX_FILE_MEGABYTES = 64;
/** Checking takes about this share of the time, and storing the rest. */
const CHECK_SHARE = 0.2;

const manifestShape = z.object({
  format: z.literal('deskhand-backup'),
  version: z.int(),
  files: z.array(z.string()),
});

/** `grown` collects the chats that were here already, and got entries. */
async function merge(store: Store, lines: Line[], tally: Merged, grown: Set<string>): Promise<void> {
  const { db } = store;
  for (const [table, group] of await byTable(db, lines)) {
    const stored = await mergeFromBackup(
      store,
      table,
      group.flatMap(({ value }) => (value ? [value] : [])),
      tally,
    );
    if (table.name !== 'entries') continue;
    for (const chat of await db.chats.bulkGet([...new Set(stored.map(({ chatId }) => String(chatId)))]))
      if (chat) grown.add(chat.id);
  }
}

/** Adds what is missing, and takes the later of two versions. It deletes nothing, and checks everything first. */
export async function importBackup(
  store: Store,
  archive: Blob,
  report: (share: number) => Promise<void>,
): Promise<Merged> {
  const { db } = store;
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
      const lines = await decodeFile(db, name, await read(name));
      for (const line of lines.filter(({ table }) => table === 'blobs')) {
        await take([await withBytes(line, await read(`attachments/${String(line.key)}`))]);
        await report(from + ((to - from) * index) / files.length);
      }
      await take(lines.filter(({ table }) => table !== 'blobs'));
    }
  }

  await forEachBatch(0, CHECK_SHARE, async () => {});
  const tally: Merged = { added: 0, updated: 0, unchanged: 0, held: 0 };
  const grown = new Set<string>();
  await store.withLock(ARRIVAL_LOCK, () =>
    forEachBatch(CHECK_SHARE, 1, (lines) => atomically(db, () => merge(store, lines, tally, grown))),
  );
  for (const chatId of grown) await atomically(db, () => noteBranchPoints(db, chatId, { afterLeaf: true }));
  return tally;
}
