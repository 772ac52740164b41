import { latin1fromString, latin1toString } from '@exodus/bytes/single-byte.js';
import { liveQuery } from 'dexie';
import { useShallow } from 'zustand/react/shallow';
import type { Bytes } from '@/base/entries';
import { segmentsOf } from '@/base/paths';
import { encodeLike } from '@/base/text';
import { db } from '@/kit/db';
import { keep, useKept, type Kept } from '@/kit/typed/store';
import { onMoves } from './moves';

export interface Edit {
  chatId: string;
  path: string;
  /** The bytes that it started from. */
  original: Bytes;
  encoding?: string;
  text: string;
  /** Changes when the text comes from storage, as from another tab, so that an open editor can start afresh. */
  arrival?: number;
}

const KEY = /^(?<chatId>[^:]+):file:[^:]*:(?<path>.*)$/s;

const edits = new WeakMap<Kept, Edit>();
/** Bytes are kept one to a character, in which form the scan for tokens can still read them. */
const spelled = new WeakMap<Bytes, string>();
let arrivals = 0;

let folderIds = new Map<string, string>();
liveQuery(() => db.folders.toArray()).subscribe((folders) => {
  folderIds = new Map(folders.map(({ name, id }) => [name, id]));
});

/** For the key of what is typed about a file, so that it is erased with the folder. */
export function folderIdOf(path: string): string {
  return folderIds.get(segmentsOf(path)[0] ?? '') ?? '';
}

function editOf(key: string, kept: Kept): Edit {
  const known = edits.get(kept);
  if (known) return known;
  const edit = {
    ...KEY.exec(key)?.groups,
    ...kept.fields,
    original: latin1fromString(kept.base.bytes as string),
    arrival: ++arrivals,
  } as Edit;
  edits.set(kept, edit);
  return edit;
}

/** The edits that are not saved yet, each with the key that it is kept under. */
function editsIn(all = useKept.getState()): [key: string, edit: Edit][] {
  return Object.entries(all).flatMap(([key, kept]) =>
    kept && KEY.test(key) ? [[key, editOf(key, kept)]] : [],
  );
}

function find(chatId: string, path: string, all?: Record<string, Kept | undefined>): [string?, Edit?] {
  return editsIn(all).find(([, edit]) => edit.chatId === chatId && edit.path === path) ?? [];
}

export function useEdit(chatId: string, path: string): Edit | undefined {
  return useKept((all) => find(chatId, path, all)[1]);
}

export function useEditedPaths(chatId: string): string[] {
  return useKept(
    useShallow((all) => editsIn(all).flatMap(([, edit]) => (edit.chatId === chatId ? edit.path : []))),
  );
}

export function keepEdit(edit: Edit): void {
  const { chatId, path, text, encoding, original } = edit;
  const bytes = spelled.get(original) ?? latin1toString(original);
  spelled.set(original, bytes);
  const kept = { fields: { text, encoding }, base: { bytes }, at: Date.now() };
  edits.set(kept, edit);
  const [key = `${chatId}:file:${folderIdOf(path)}:${path}`] = find(chatId, path);
  keep(key, kept);
}

export function dropEdit({ chatId, path }: Edit): void {
  const [key] = find(chatId, path);
  if (key) keep(key, undefined);
}

/** Forgets an edit that was saved. What was typed during the save stays, as an edit of the saved text. */
export async function settleEdit(saved: Edit): Promise<void> {
  const original = await encodeLike(saved.text, saved.original, saved.encoding);
  const [, edit] = find(saved.chatId, saved.path);
  if (edit === saved) dropEdit(edit);
  else if (edit) keepEdit({ ...edit, original });
}

// An edit follows its file, but never onto another edit.
onMoves((relocate) => {
  const all = useKept.getState();
  for (const [, edit] of editsIn(all)) {
    const path = relocate(edit.path);
    if (find(edit.chatId, path, all)[1]) continue;
    keepEdit({ ...edit, path });
    dropEdit(edit);
  }
});
