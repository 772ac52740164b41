import { DeskhandError, toFailure } from '@/base/errors';
import { chatToMarkdown, fileNameOf } from '@/core/chat/markdown';
import { readSince } from '@/core/chat/transcript';
import { MIRROR_PREFIX } from '@/core/workspace/guards';
import { changeOf } from '@/store/change-log';
import { parseRecordId } from '@/store/record-id';
import { atomically } from '@/store/db';
import { readDevice, writeDevice } from '@/store/device-records';
import type { Mirror, MirrorStatus } from '@/features/backup/contract';
import { settleCopies, type CopyStore } from './copied';
import { compact, coverOldFiles } from './mirror-compact';
import { clearErased, restock } from './mirror-erasure';
import { MirrorFolder } from './mirror-folder';
import { readMirror } from './mirror-read';
import { markEverything, writeChanges, type Writer } from './mirror-write';
import { openOutbound } from './outbound';

/** For people to read. Deskhand never reads them back. A running chat's copy waits for the run to rest. */
async function writeCopies({ db, folder, outbound }: Writer, changedElsewhere: string[]): Promise<void> {
  const changedHere = (await readDevice(db, 'staleCopies')) ?? [];
  if (changedHere.length + changedElsewhere.length === 0) return;
  const existing = new Map(
    (await folder.list(`${folder.own}/chats`))?.map((path) => [/(\S+)\.md$/.exec(path)?.[1], path]),
  );
  const stale = new Set([...changedHere, ...changedElsewhere.filter((id) => existing.has(id))]);
  const later: string[] = [];
  for (const id of stale) {
    if ((await db.runs.get(id))?.state.status === 'running') {
      later.push(id);
      continue;
    }
    const chat = await db.chats.get(id);
    const path = chat?.title
      ? `${folder.own}/chats/${fileNameOf(await outbound.text(chat.title))} ${id}.md`
      : null;
    const old = existing.get(id);
    if (old && old !== path) await folder.remove(old);
    if (chat && path)
      await folder.write(
        path,
        await outbound.text(chatToMarkdown(chat, await readSince(db, chat.leafId, () => false))),
      );
  }
  await writeDevice(db, 'staleCopies', later);
}

async function exchange(store: CopyStore, mirror: Mirror): Promise<MirrorStatus['skipped']> {
  const { db } = store;
  const folder = new MirrorFolder(store, mirror);
  await folder.assertWritable();
  const devices = (await folder.list(''))?.filter((name) => name.startsWith(MIRROR_PREFIX));
  if (!devices) {
    throw new DeskhandError('mirror_missing', `The folder "${mirror.name}" is gone.`, {
      folder: mirror.name,
    });
  }
  const paths = (await Promise.all(devices.map((device) => folder.recordFiles(device)))).flat();
  const present = new Set(paths);
  const before = (await readDevice(db, 'mirrorFiles')) ?? [];
  const known = new Set(before.filter((path) => present.has(path)));
  // Another device's files come and go as it folds them. Ours, or a whole directory, go only by accident.
  const isLoss = (path: string): boolean =>
    path.startsWith(`${folder.own}/`) || !devices.includes(path.split('/')[0] ?? '');
  if (before.some((path) => !present.has(path) && isLoss(path))) await markEverything(db);

  await settleCopies(store);
  const unread = paths.filter((path) => !known.has(path));
  const { skipped, chatIds } = await readMirror(store, folder, unread, known);
  if (unread.length > skipped.length) await settleCopies(store);
  // The mirror may lie inside a repository, where chats must not be committed by accident.
  if (!devices.includes(folder.own)) await folder.write(`${folder.own}/.gitignore`, '*\n');
  const writer: Writer = { db, folder, known, outbound: await openOutbound(store) };
  await coverOldFiles(writer);
  const everyone = [...new Set([folder.own, ...devices])];
  if (await readDevice(db, 'mirrorHoldsErased')) await restock(writer, everyone);
  await writeChanges(writer);
  await writeCopies(writer, chatIds);
  if (await readDevice(db, 'mirrorHoldsErased')) {
    await clearErased(writer, everyone);
    await db.device.delete('mirrorHoldsErased');
  }
  await compact(writer);
  return skipped;
}

/** Reads what other devices wrote, and writes what changed here. The outcome is stored for the screens. */
export function syncMirror(store: CopyStore): Promise<void> {
  const { db } = store;
  return store.withLock('mirror', async () => {
    const mirror = await readDevice(db, 'mirror');
    if (!mirror) return;
    const earlier = (await readDevice(db, 'mirrorStatus')) ?? { mirroredAt: null, skipped: [] };
    const status = await exchange(store, mirror).then(
      (skipped): MirrorStatus => ({ mirroredAt: store.now(), skipped }),
      (error: unknown): MirrorStatus => ({ ...earlier, failure: toFailure(error) }),
    );
    await writeDevice(db, 'mirrorStatus', status);
  });
}

/** Stamps describe one folder, so they go when it does. Null stops mirroring, and leaves the folder as it is. */
export async function setMirror(store: CopyStore, mirror: Mirror | null): Promise<void> {
  const { db } = store;
  await store.withLock('mirror', () =>
    atomically(db, async () => {
      // What this device has seen of a record stays true, and lets a deletion that it makes later count.
      const seen = await db.stamps.filter(({ edits }) => edits !== undefined).toArray();
      await db.stamps.clear();
      await db.stamps.bulkPut(seen);
      await db.changes.bulkPut(
        seen.flatMap(({ id, deleted }) => (deleted ? changeOf(...parseRecordId(id), true) : [])),
      );
      await db.device.bulkDelete(['mirror', 'mirrorStatus', 'mirrorFiles', 'staleCopies']);
      if (!mirror) return;
      await writeDevice(db, 'mirror', mirror);
      await markEverything(db);
    }),
  );
  await syncMirror(store);
}
