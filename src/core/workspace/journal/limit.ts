import { hashesIn } from '@/core/workspace/blobs';
import {
  JOURNAL_MEGABYTES,
  JOURNAL_TALLY,
  type ChangeSet,
  type FileChange,
  type Version,
} from '@/core/workspace/records';
import { atomically, type Db } from '@/store/db';

const LIMIT = JOURNAL_MEGABYTES * 1024 * 1024;

const versionsIn = (files: FileChange[]): Version[] => files.flatMap(({ before, after }) => [before, after]);

async function talliedSize(db: Db): Promise<number | undefined> {
  return (await db.tallies.get(JOURNAL_TALLY))?.value as number | undefined;
}

/** Stores a change set, and keeps the journal's size known. Call it in a transaction. */
export async function putChangeSet(db: Db, set: ChangeSet): Promise<void> {
  const sizeOf = (stored?: ChangeSet): number => (stored?.expired ? 0 : (stored?.size ?? 0));
  const [before, replaced] = [await talliedSize(db), await db.changeSets.get(set.id)];
  await db.changeSets.put(set);
  if (before !== undefined)
    await db.tallies.put({ key: JOURNAL_TALLY, value: before + sizeOf(set) - sizeOf(replaced) });
}

/** The contents that drafts, and any other table but the journal and the calls, still name. */
async function namedElsewhere(db: Db): Promise<string[]> {
  const named: string[][] = [];
  for (const { name, namesBlobs } of (await db.declarations()).values()) {
    if (namesBlobs && name !== 'changeSets' && name !== 'calls')
      await db.table(name).each((row) => named.push(hashesIn(row)));
  }
  return named.flat();
}

/** Lets the oldest turns go, whole, until the journal fits. Their rows stay, to say what cannot be undone. */
export function trimJournal(db: Db, now: number): Promise<void> {
  return atomically(db, async () => {
    if (((await talliedSize(db)) ?? Infinity) <= LIMIT) return;
    const sets = await db.changeSets.filter((set) => !set.expired).sortBy('createdAt');
    let excess = sets.reduce((sum, { size = 0 }) => sum + size, 0) - LIMIT;
    await db.tallies.put({ key: JOURNAL_TALLY, value: LIMIT + excess });
    if (excess <= 0) return;
    const spared = new Set(
      sets.filter((set) => set.state === 'applying' || set === sets.at(-1)).map(({ turnId }) => turnId),
    );
    const expiring = new Set<string>();
    for (const { turnId, size = 0 } of sets) {
      if (excess > 0 && !spared.has(turnId)) expiring.add(turnId);
      if (expiring.has(turnId)) excess -= size;
    }
    const expired = sets.filter(({ turnId }) => expiring.has(turnId));
    if (expired.length === 0) return;
    const waiting = await db.calls.filter(({ state }) => state.status !== 'done').toArray();
    const needed = new Set([
      ...versionsIn(
        sets
          .filter(({ turnId }) => !expiring.has(turnId))
          .flatMap(({ files, shares = [] }) => [...files, ...shares.flatMap((share) => share.files)]),
      ),
      ...(await namedElsewhere(db)),
      ...versionsIn(
        waiting.flatMap(({ state }) =>
          state.status === 'staged' ? [...state.changes, ...state.proposal] : [],
        ),
      ),
    ]);
    const unneeded = versionsIn(expired.flatMap(({ files }) => files)).filter(
      (hash): hash is string => !!hash && !needed.has(hash),
    );
    await db.blobs.bulkDelete(unneeded);
    await db.changeSets.bulkPut(expired.map((set) => ({ ...set, expired: true, updatedAt: now })));
  });
}
