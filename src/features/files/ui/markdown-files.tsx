import { useState, type ReactElement, type ReactNode } from 'react';
import { imageTypeOf } from '@/base/media';
import { Picture } from '@/kit/diff/picture';
import { invoke } from '@/kit/engine';
import { Slot, type Slots } from '@/kit/slots';
import { useFromDisk, useRevision } from '@/kit/use-files';

const GATHER_MS = 30;

/** The paths that are about to be looked up, by chat. An answer can name hundreds. */
const gathering = new Map<string, { paths: string[]; found: Promise<(string | null)[]> }>();

async function locate(chatId: string, path: string): Promise<string | null> {
  let batch = gathering.get(chatId);
  if (!batch) {
    const paths: string[] = [];
    const found = new Promise((resolve) => setTimeout(resolve, GATHER_MS)).then(() => {
      gathering.delete(chatId);
      return invoke('locate_files', { paths }, chatId);
    });
    gathering.set(chatId, (batch = { paths, found }));
  }
  const index = batch.paths.push(path) - 1;
  return (await batch.found)[index] ?? null;
}

/** In a Markdown file, a path that starts with a slash starts at the top of its folder. */
function pathFrom(directory: string | undefined, path: string): string {
  if (!directory) return path;
  return path.startsWith('/') ? `/${directory.split('/')[1]}${path}` : `${directory}/${path}`;
}

export function FileLink({ chatId, directory, path, line, children }: Slots['markdown.file']): ReactElement {
  const wanted = pathFrom(directory, path);
  const { value: found } = useFromDisk(wanted, () => locate(chatId, wanted));
  const [isOpen, setOpen] = useState(false);
  if (!found) return <>{children}</>;
  return (
    <>
      <button
        type="button"
        title={found.slice(1)}
        className="text-left text-accent underline underline-offset-2 select-text"
        onClick={() => setOpen(true)}
      >
        {children}
      </button>
      {isOpen && (
        <Slot of="files.dialog" chatId={chatId} path={found} line={line} onClose={() => setOpen(false)} />
      )}
    </>
  );
}

export function FolderPicture({
  chatId,
  directory,
  path,
  alt,
  fallback,
}: Slots['markdown.picture']): ReactNode {
  const wanted = pathFrom(directory, path);
  const revision = useRevision(chatId);
  const { value: bytes } = useFromDisk(revision && revision + wanted, async () => {
    const found = imageTypeOf(path) && (await locate(chatId, wanted));
    return found ? invoke('open_file', { path: found }, chatId) : null;
  });
  return bytes ? <Picture path={path} alt={alt} bytes={bytes} /> : fallback;
}
