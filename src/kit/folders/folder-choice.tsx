import { clsx } from 'clsx';
import { useLiveQuery } from 'dexie-react-hooks';
import { Folder, FolderInput, FolderOpen } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { found } from '@/base/errors';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { t } from '@/kit/i18n';
import { Menu, MenuItem, MenuSeparator } from '@/kit/menu';
import { Spinner } from '@/kit/states';
import { useTask } from '@/kit/use-task';
import { canPickFolders, importFolder, pickFolder, reopenFolder, type Chosen } from './access';
import { droppedFolder } from './working-folder';

/** A known folder gets no more access than the user last gave it. */
async function reopenKnown(folderId: string): Promise<Chosen> {
  const latest = (await db.grants.where({ folderId }).sortBy('updatedAt')).at(-1);
  return reopenFolder(folderId, latest?.writable ?? true);
}

export interface NamedChoice extends Chosen {
  name: string;
}

interface FolderChoiceProps {
  label: string;
  hint: string;
  onChoose: (folder: NamedChoice) => Promise<unknown>;
}

/** A box that takes a folder: dropped, picked, or one that Deskhand knows. */
export function FolderChoice({ label, hint, onChoose }: FolderChoiceProps): ReactElement {
  const [busy, start] = useTask();
  const [over, setOver] = useState(false);
  const known = useLiveQuery(() => db.folders.orderBy('name').toArray());
  function choose(choosing: () => Promise<Chosen | null>): void {
    start(async () => {
      const chosen = await choosing();
      if (chosen)
        await onChoose({ ...chosen, name: found(await db.folders.get(chosen.folderId), 'folder').name });
    });
  }
  return (
    <div
      role="group"
      aria-label={label}
      className={clsx(
        'flex flex-wrap items-center gap-3 rounded-lg border border-dashed p-3',
        over && 'border-accent bg-accent-soft',
      )}
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        choose(() => droppedFolder(event.dataTransfer));
      }}
    >
      <p role="status" className="flex-1 basis-48 text-muted">
        {busy ? t('projects.reading') : hint}
      </p>
      {busy && <Spinner />}
      <Menu
        trigger={
          <Button icon={FolderOpen} disabled={busy}>
            {label}
          </Button>
        }
      >
        {canPickFolders && (
          <MenuItem
            icon={FolderOpen}
            label={t('folders.open')}
            onClick={() => choose(() => pickFolder(true))}
          />
        )}
        <MenuItem icon={FolderInput} label={t('folders.import')} onClick={() => choose(importFolder)} />
        {Boolean(known?.length) && <MenuSeparator />}
        {known?.map(({ id, name }) => (
          <MenuItem key={id} icon={Folder} label={name} onClick={() => choose(() => reopenKnown(id))} />
        ))}
      </Menu>
    </div>
  );
}
