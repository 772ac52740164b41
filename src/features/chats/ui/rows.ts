import type { Call, Entry, EntryOf, ImageReading } from '@/core/chat/records';
import { subjectOf, type Step } from '@/core/chat/transcript';
import { requestOf } from '@/core/operations/call-request';
import type { ChangeSet } from '@/core/workspace/records';
import type { NoteRow } from '@/features/chats/contract';
import { listOf } from '@/kit/slots';
import type { Branches } from './branches';

/** One item of the virtual list. */
export type Row = { key: string } & (
  | { kind: 'user'; entry: EntryOf<'user'> }
  /** Without an entry, it is the answer being streamed. */
  | { kind: 'assistant'; entry?: EntryOf<'assistant'> }
  | { kind: 'calls'; name: string; calls: Call[] }
  | { kind: 'question'; call: Call }
  | { kind: 'changes'; turnId: string; sets: ChangeSet[] }
  | { kind: 'segment'; entry: EntryOf<'segment'> }
  | { kind: 'note'; entry: EntryOf<'note'>; view: NoteRow['view'] }
  | { kind: 'reading'; reading: ImageReading }
  /** What went wrong on the way to an answer. */
  | { kind: 'warning'; entry: EntryOf<'assistant'> }
  | { kind: 'end'; answer: EntryOf<'assistant'> }
  | { kind: 'branches'; ids: string[]; at: number }
);

const names = new WeakMap<Call, string>();

/** Arguments can hold a whole file, so each call's are parsed once. */
function nameOf(call: Call): string {
  const name = names.get(call) ?? requestOf(call).name;
  names.set(call, name);
  return name;
}

/** A failure or a refusal keeps its own line, so that a group never hides one. */
function wentWell({ state }: Call): boolean {
  return state.status !== 'done' || ['ok', 'applied', 'drafted'].includes(state.outcome);
}

function addCall(rows: Row[], call: Call): void {
  const last = rows.at(-1);
  const name = nameOf(call);
  if (subjectOf(call) !== null) rows.push({ kind: 'question', key: call.id, call });
  else if (
    last?.kind === 'calls' &&
    last.name === name &&
    !listOf('toolLooks').some((look) => look.name === name && look.alone) &&
    [call, ...last.calls.slice(-1)].every(wentWell)
  )
    last.calls.push(call);
  else rows.push({ kind: 'calls', key: call.id, name, calls: [call] });
}

function addContext(rows: Row[], entry: Entry): void {
  const key = `context:${entry.id}`;
  if (entry.kind === 'segment' && entry.parentId) rows.push({ kind: 'segment', key, entry });
  if (entry.kind !== 'note') return;
  const view = listOf('chat.noteRows').find(({ shows }) => shows(entry))?.view;
  if (view) rows.push({ kind: 'note', key, entry, view });
  if (entry.reading) rows.push({ kind: 'reading', key, reading: entry.reading });
}

interface Surroundings {
  changes: Map<string, ChangeSet[]>;
  branches: Branches;
  running: boolean;
  /** The id that the answer being streamed will have, so that its row stays when it is stored. */
  streamKey: string | null;
}

export function rowsOf(steps: Step[], { changes, branches, running, streamKey }: Surroundings): Row[] {
  const rows: Row[] = [];
  let answer: EntryOf<'assistant'> | undefined;
  for (const [index, { entry, calls }] of steps.entries()) {
    addContext(rows, entry);
    if (entry.kind === 'user') rows.push({ kind: 'user', key: entry.id, entry });
    if (entry.kind === 'assistant') {
      if (entry.insteadOf || (entry.inputCut && !answer?.inputCut))
        rows.push({ kind: 'warning', key: `warning:${entry.id}`, entry });
      if (entry.text.trim() || entry.reasoning.trim() || calls.length === 0)
        rows.push({ kind: 'assistant', key: entry.id, entry });
      // A command that the user ran has no answer to ask for again.
      answer = calls[0]?.byHand ? undefined : entry;
    }
    for (const call of calls) addCall(rows, call);

    const next = steps[index + 1];
    if (!next && streamKey) rows.push({ kind: 'assistant', key: streamKey });
    const { turnId } = entry;
    const underWay = !next && (running || calls.some(({ state }) => state.status !== 'done'));
    if (next?.entry.turnId !== turnId) {
      const sets = changes.get(turnId);
      if (sets) rows.push({ kind: 'changes', key: `changes:${turnId}`, turnId, sets });
      if (answer && !underWay) rows.push({ kind: 'end', key: `end:${turnId}`, answer });
      answer = undefined;
    }
    const ids = branches.get(entry.id) ?? [];
    const at = ids.indexOf(next?.entry.id ?? '');
    if (next ? at >= 0 && ids.length > 1 : ids.length > 0 && !underWay)
      rows.push({ kind: 'branches', key: `branches:${entry.id}`, ids, at });
  }
  return rows;
}

/** Whether the row shows that entry, or calls of it. */
export function showsEntry(row: Row, id: string | null): boolean {
  if (id === null) return false;
  const calls = row.kind === 'calls' ? row.calls : row.kind === 'question' ? [row.call] : [];
  return [id, `context:${id}`].includes(row.key) || calls.some(({ entryId }) => entryId === id);
}
