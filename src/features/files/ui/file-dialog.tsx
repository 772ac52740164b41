import { useState, type ReactElement } from 'react';
import { baseName } from '@/base/paths';
import { Dialog } from '@/kit/dialog';
import type { Slots } from '@/kit/slots';
import { FileView } from './file-view';

export function FileDialog({ chatId, path: first, line, onClose }: Slots['files.dialog']): ReactElement {
  const [path, setPath] = useState(first);
  return (
    <Dialog wide title={baseName(path)} onClose={onClose}>
      <div className="flex h-[60dvh] flex-col overflow-hidden rounded-lg border">
        <FileView
          key={path}
          chatId={chatId}
          path={path}
          line={path === first ? line : undefined}
          onOpen={setPath}
        />
      </div>
    </Dialog>
  );
}
