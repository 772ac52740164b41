import { DeskhandError } from '@/base/errors';
import { isFile, OWN_FILES, type SeenFile, type Version } from '@/core/workspace/records';
import type { Store } from '@/store/store';
import { hasTwoForms } from './spelling';

/** Stands for a version that is no longer on record. It equals none, so the file has to be read again. */
const FORGOTTEN = 'forgotten';
const MAX_EARLIER = 32;

type Sighting = Pick<SeenFile, 'path' | 'version' | 'byCommand'>;

export interface Write {
  path: string;
  /** The path as the model would write it. */
  shown: string;
  current: Version;
  after: Version;
  /** The new bytes were made from the current ones, as by `sed -i`, so they lose nothing. */
  informed?: boolean;
  byCommand?: boolean;
  renamedFrom?: string;
}

function staleRead({ shown: path, current }: Omit<Write, 'after'>, seen: Version): DeskhandError {
  if (current === null) {
    return new DeskhandError(
      'deleted_since_read',
      `${path} was deleted since you read it, so it was not made again. If it should be, see with read_file that it is gone, and then write it.`,
      { path },
    );
  }
  const what = seen === null ? 'was created since you looked' : 'changed since you read it';
  return new DeskhandError(
    'stale_read',
    `${path} ${what}, and was left as it is. Read it again with read_file.`,
    { path },
  );
}

export async function recordSeen({ db, now }: Store, chatId: string, sightings: Sighting[]): Promise<void> {
  const rows = await db.seen.bulkGet(sightings.map(({ path }): [string, string] => [chatId, path]));
  const changed = sightings.flatMap((sighting, index): SeenFile[] => {
    const row = rows[index];
    if (row?.version === sighting.version)
      return row.byCommand && !sighting.byCommand ? [{ ...row, byCommand: false }] : [];
    let earlier = row ? [...row.earlier, { version: row.version, at: row.at }] : [];
    if (earlier[0] && earlier.length > MAX_EARLIER)
      earlier = [{ version: FORGOTTEN, at: earlier[0].at }, ...earlier.slice(2)];
    return [{ ...sighting, chatId, at: now(), earlier }];
  });
  await db.seen.bulkPut(changed);
}

/** The model is told of something that took a file from `from` to `to`. That helps only one who knew `from`. */
export async function followSeen(
  store: Store,
  chatId: string,
  { path, from, to }: { path: string; from: Version; to: Version },
): Promise<void> {
  const row = await store.db.seen.get([chatId, path]);
  // Where a directory is, the model knows only that there is no file.
  const [known, version] = [isFile(from) ? from : null, isFile(to) ? to : null];
  if (row?.version === known) await recordSeen(store, chatId, [{ path, version, byCommand: row.byCommand }]);
}

/** What the model knew of a file at an earlier time. Undefined if it had not looked yet. */
export function seenAsOf(row: SeenFile, time: number): SeenFile | undefined {
  const earlier = [...row.earlier, { version: row.version, at: row.at }].filter(({ at }) => at <= time);
  const latest = earlier.pop();
  return latest && { ...row, ...latest, earlier };
}

/** The record of a file that the model may know in any version. */
export function forgotten(row: SeenFile): SeenFile {
  return { ...row, version: FORGOTTEN };
}

/** What a chat's model knows of each file, and the guard that keeps it from writing over what it does not. */
export class Seen {
  private readonly noted = new Map<string, Sighting>();
  private readonly movedWhileStale = new Set<string>();

  constructor(
    private readonly store: Store,
    private readonly chatId: string,
  ) {}

  /** Undefined if the model has never looked at the file. */
  async last(path: string): Promise<Sighting | undefined> {
    if (this.chatId === OWN_FILES) return undefined;
    return this.noted.get(path) ?? this.store.db.seen.get([this.chatId, path]);
  }

  /** `last`, for a file that is not there. No listing says any more how its accents were composed. */
  async lastOfAbsent(path: string): Promise<Sighting | undefined> {
    const exact = await this.last(path);
    if (exact || !hasTwoForms(path)) return exact;
    const rows = await this.store.db.seen.where({ chatId: this.chatId }).toArray();
    const alike = rows.find((row) => row.path.normalize() === path.normalize());
    return alike && this.last(alike.path);
  }

  mark(path: string, version: Version, byCommand?: boolean): void {
    if (this.chatId !== OWN_FILES) this.noted.set(path, { path, version, byCommand });
  }

  /** Stored at once, since the read that found nothing ends in an error, which commits nothing. */
  async markAbsent(path: string): Promise<void> {
    const seen = await this.lastOfAbsent(path);
    if (seen) await recordSeen(this.store, this.chatId, [{ path: seen.path, version: null }]);
  }

  /** Refuses a write from an outdated picture of the file. True if it is outdated, and the write is informed. */
  async check(write: Omit<Write, 'after'>): Promise<boolean> {
    const seen = await (write.current === null ? this.lastOfAbsent(write.path) : this.last(write.path));
    if (!seen || seen.version === write.current || (write.current === null && seen.byCommand)) return false;
    if (write.informed) return true;
    throw staleRead(write, seen.version);
  }

  /** `check`, and then notes what the model knows after the write. */
  async admit(write: Write): Promise<void> {
    const { path, after, renamedFrom } = write;
    const [isStale, seen] = [await this.check(write), await this.last(path)];
    if (isStale && after === null) this.movedWhileStale.add(path);
    // A command that read the new bytes has not shown them to the model, whose picture stays outdated.
    else if (isStale) return;
    const byCommand = write.byCommand && (!seen || seen.byCommand);
    this.mark(path, renamedFrom && this.movedWhileStale.has(renamedFrom) ? FORGOTTEN : after, byCommand);
  }

  /** Call it in the transaction that stores the operation's result. */
  async commit(): Promise<void> {
    if (this.noted.size > 0) await recordSeen(this.store, this.chatId, [...this.noted.values()]);
  }

  clear(): void {
    this.noted.clear();
  }
}
