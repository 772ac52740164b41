import { useState } from 'react';
import { hasCode } from '@/base/errors';
import type { ValueOf } from '@/core/operations/names';
import { versionOf } from '@/core/workspace/blobs';
import { OWN_FILES, type Version } from '@/core/workspace/records';
import { invoke } from '@/kit/engine';
import { discardWithUndo } from '@/kit/typed/notices';
import { dropEdit, keepEdit, type Edit } from './unsaved';

export type Obstacle = NonNullable<ValueOf<'edit_draft'>>;

interface Saver {
  /** Why the last try saved nothing. */
  obstacle: Obstacle | null;
  /** True if it was saved. `over` is a later version that the user has chosen to replace. */
  save: (edit: Edit, to: 'draft' | 'disk', over?: Version) => Promise<boolean>;
  drop: (edit: Edit) => void;
}

async function toDraft({ chatId, path, ...edit }: Edit, over?: Version): Promise<Obstacle | null> {
  const file = { path, before: null, after: await versionOf(edit.original) };
  return invoke('edit_draft', { chat_id: chatId, file, ...edit, over });
}

async function toDisk({ path, text, original, encoding }: Edit, over?: Version): Promise<Obstacle | null> {
  try {
    await invoke('save_file', { path, text, original, encoding, over }, OWN_FILES);
    return null;
  } catch (error) {
    if (!hasCode(error, 'changed_on_disk')) throw error;
    const bytes = await invoke('open_file', { path }, OWN_FILES);
    return { cause: bytes ? 'collides' : 'deleted', version: await versionOf(bytes), bytes };
  }
}

/** An edit is forgotten only once it is saved, or when the user drops it. */
export function useSave(): Saver {
  const [obstacle, setObstacle] = useState<Obstacle | null>(null);
  return {
    obstacle,
    async save(edit, to, over) {
      const met = await (to === 'draft' ? toDraft : toDisk)(edit, over);
      setObstacle(met);
      return met === null;
    },
    drop(edit) {
      setObstacle(null);
      discardWithUndo({
        isTyped: true,
        discard() {
          dropEdit(edit);
          return () => keepEdit({ ...edit, arrival: Date.now() });
        },
      });
    },
  };
}
