import type { ReactElement } from 'react';
import { create } from 'zustand';
import type { DraftFile } from '@/core/workspace/records';
import { deferred } from '@/kit/slots';

const Editor = deferred(async () => (await import('./draft-editor')).DraftEditorDialog);

/** The file of "Edit before applying", as it was shown. */
export const useDraftEditing = create<{ file: DraftFile | null }>(() => ({ file: null }));

/** It belongs to the shell, since the list that opened it goes away when the draft is emptied. */
export function DraftEditing(): ReactElement {
  const file = useDraftEditing((state) => state.file);
  return <>{file && <Editor key={file.path} file={file} />}</>;
}
