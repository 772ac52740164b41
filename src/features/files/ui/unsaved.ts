import { create } from 'zustand';
import type { Bytes } from '@/base/entries';
import { encodeLike } from '@/base/text';
import { onMoves } from './moves';

export interface Edit {
  chatId: string;
  path: string;
  /** The bytes that it started from. */
  original: Bytes;
  encoding?: string;
  text: string;
}

/** Edits that are not saved yet, so that looking at something else loses none. */
export const useUnsaved = create<{ edits: Edit[] }>(() => ({ edits: [] }));

const isAt = (edit: Edit, chatId: string, path: string): boolean =>
  edit.chatId === chatId && edit.path === path;

export function useEdit(chatId: string, path: string): Edit | undefined {
  return useUnsaved(({ edits }) => edits.find((edit) => isAt(edit, chatId, path)));
}

export function keepEdit(edit: Edit): void {
  useUnsaved.setState(({ edits }) => ({
    edits: [...edits.filter((other) => !isAt(other, edit.chatId, edit.path)), edit],
  }));
}

export function dropEdit(edit: Edit): void {
  useUnsaved.setState(({ edits }) => ({ edits: edits.filter((other) => other !== edit) }));
}

/** Forgets an edit that was saved. What was typed during the save stays, as an edit of the saved text. */
export async function settleEdit(saved: Edit): Promise<void> {
  const original = await encodeLike(saved.text, saved.original, saved.encoding);
  useUnsaved.setState(({ edits }) => ({
    edits: edits
      .filter((edit) => edit !== saved)
      .map((edit) => (isAt(edit, saved.chatId, saved.path) ? { ...edit, original } : edit)),
  }));
}

// An edit follows its file, but never onto another edit.
onMoves((relocate) =>
  useUnsaved.setState(({ edits }) => ({
    edits: edits.map((edit) => {
      const path = relocate(edit.path);
      return edits.some((other) => isAt(other, edit.chatId, path)) ? edit : { ...edit, path };
    }),
  })),
);

addEventListener('beforeunload', (event) => {
  if (useUnsaved.getState().edits.length > 0) event.preventDefault();
});
