import { FolderDown, Paperclip } from 'lucide-react';
import { useState, type DragEvent, type ReactElement, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { droppedFolder, setWorkingFolder } from '@/kit/folders/working-folder';
import { t } from '@/kit/i18n';
import { attachFiles } from './composer/attach';

function hasFiles(event: DragEvent): boolean {
  return event.dataTransfer.types.includes('Files');
}

/** Until the drop there is only the type to go by, which a folder lacks, but so do `Makefile` and `main.rs`. */
function isFile(item: DataTransferItem): boolean {
  return item.webkitGetAsEntry()?.isFile ?? item.type !== '';
}

function draggedIn(event: DragEvent): 'files' | 'folder' | null {
  if (!hasFiles(event)) return null;
  const files = [...event.dataTransfer.items].filter(({ kind }) => kind === 'file');
  return files.length > 0 && files.every(isFile) ? 'files' : 'folder';
}

/** The chat's main region. A folder dropped on it becomes the working folder, and a file is attached. */
export function DropZone({ chatId, children }: { chatId: string; children: ReactNode }): ReactElement {
  const [over, setOver] = useState<ReturnType<typeof draggedIn>>(null);
  return (
    <main
      className="relative flex min-w-0 flex-1 flex-col"
      // At once, so that the overlay takes the drop: one on an element that is replaced meanwhile is lost.
      onDragOver={(event) => flushSync(() => setOver(draggedIn(event)))}
      onDragLeave={({ currentTarget, relatedTarget }) =>
        setOver(currentTarget.contains(relatedTarget as Node) ? over : null)
      }
      onDrop={(event) => {
        setOver(null);
        const files = [...event.dataTransfer.items].filter(isFile).flatMap((item) => item.getAsFile() ?? []);
        if (files.length > 0) attachFiles(chatId, files);
        if (draggedIn(event) === 'folder') setWorkingFolder(chatId, droppedFolder(event.dataTransfer));
      }}
    >
      {children}
      {over && (
        <div className="absolute inset-0 z-10 flex items-center justify-center gap-2 border-2 border-dashed border-accent bg-accent-soft/90 text-base font-medium">
          {over === 'files' ? <Paperclip /> : <FolderDown />}
          {t(over === 'files' ? 'images.dropHere' : 'folders.dropHere')}
        </div>
      )}
    </main>
  );
}
