import type { Transaction } from 'dexie';
import type { Call, Entry } from '@/core/chat/records';
import type { StoredRecord } from '@/store/table';
import {
  DIRECTORY,
  type ChangeSet,
  type DraftFile,
  type FileChange,
  type Folder,
  type FolderChange,
  type Stroke,
  type Trail,
} from './records';

type OldChange = FileChange & { prune?: string; createdDirectory?: string };

/** Format 1 knew a folder by its name alone. Such an id stands for no folder until the user says which. */
const NAMED = 'name:';

function placed({ createdDirectory: _created, ...change }: OldChange): FolderChange {
  return { ...change, folderId: NAMED + change.path.split('/')[1] };
}

/** A file noted only the topmost directory that was made for it. */
function directoriesMadeFor({ path, createdDirectory: top }: OldChange): string[] {
  const made: string[] = [];
  for (let end = top?.length ?? -1; end >= 0; end = path.indexOf('/', end + 1)) made.push(path.slice(0, end));
  return made;
}

export function placeDraft(file: StoredRecord): StoredRecord {
  return { ...placed(file as unknown as OldChange) };
}

export function placeChangeSet(set: StoredRecord): StoredRecord {
  const old = set.files as OldChange[];
  const directories = [...new Set(old.flatMap(directoriesMadeFor))];
  const files = [...old, ...directories.map((path) => ({ path, before: null, after: DIRECTORY }))].map(
    placed,
  );
  return {
    ...set,
    files,
    askedAt: set.createdAt,
    // Whether it is undone now follows from the undo that names it.
    state: set.state === 'undone' ? 'applied' : set.state,
    ...(Boolean(set.reverts) && { copies: [...new Set(files.map(({ folderId }) => folderId))] }),
  };
}

export function placeCall(row: StoredRecord): StoredRecord {
  const state = row.state as { status: string; changes: OldChange[]; proposal: OldChange[] };
  if (state.status !== 'staged') return row;
  return {
    ...row,
    state: { ...state, changes: state.changes.map(placed), proposal: state.proposal.map(placed) },
  };
}

/** On the device that made them, the folder of that name is the folder. */
async function identifier(transaction: Transaction): Promise<(named: string) => string> {
  const folders = await transaction.table<Folder>('folders').toArray();
  return (named) => folders.find(({ name }) => NAMED + name === named)?.id ?? named;
}

export async function identifyDrafts(transaction: Transaction): Promise<void> {
  const idOf = await identifier(transaction);
  await transaction
    .table<DraftFile>('drafts')
    .toCollection()
    .modify((file) => void (file.folderId = idOf(file.folderId)));
}

export async function identifyChangeSets(transaction: Transaction): Promise<void> {
  const idOf = await identifier(transaction);
  await transaction
    .table<ChangeSet>('changeSets')
    .toCollection()
    .modify((set) => {
      for (const file of set.files) file.folderId = idOf(file.folderId);
      if (set.copies) set.copies = set.copies.map(idOf);
    });
}

export async function identifyCalls(transaction: Transaction): Promise<void> {
  const idOf = await identifier(transaction);
  await transaction
    .table<Call>('calls')
    .filter(({ state }) => state.status === 'staged')
    .modify(({ state }) => {
      if (state.status !== 'staged') return;
      for (const file of [...state.changes, ...state.proposal]) file.folderId = idOf(file.folderId);
    });
}

/** The calls that drafted a file still say which turn did what to it. */
export async function traceDrafts(transaction: Transaction): Promise<void> {
  const drafts = await transaction.table<DraftFile>('drafts').toArray();
  const entries = transaction.table<Entry, string>('entries');
  for (const [chatId, files] of Map.groupBy(drafts, (file) => file.chatId)) {
    const calls = await transaction
      .table<Call>('calls')
      .where('[chatId+entryId]')
      .between([chatId, ''], [chatId, '\uffff'])
      .sortBy('id');
    const made = calls.flatMap(({ state, entryId }) =>
      state.status === 'staged' || (state.status === 'done' && state.outcome === 'drafted')
        ? (state.changes ?? []).map((change) => ({ ...change, entryId }))
        : [],
    );
    const byPath = Map.groupBy(made.reverse(), ({ path }) => path);
    for (const { after, renamedFrom: _from, conflict: _conflict, ...file } of files) {
      const strokes: Stroke[] = [];
      let version = after;
      for (const change of byPath.get(file.path) ?? []) {
        if (change.after !== version || version === file.before) continue;
        const turn = await entries.get((await entries.get(change.entryId))?.turnId ?? '');
        if (!turn) break;
        strokes.unshift({
          turnId: turn.id,
          askedAt: turn.createdAt,
          after: version,
          renamedFrom: change.renamedFrom,
        });
        version = change.before;
      }
      if (version === file.before) await transaction.table<Trail>('trails').put({ ...file, strokes });
    }
  }
}
