import { ArrowLeft } from 'lucide-react';
import type { ReactElement } from 'react';
import { create } from 'zustand';
import { IconButton } from '@/kit/button';
import { t } from '@/kit/i18n';
import { FileTree } from './file-tree';
import { FileView } from './file-view';
import { onMoves } from './moves';

/** The file that is open in each chat's panel. */
const useOpenFile = create<Record<string, string | null>>(() => ({}));

onMoves((relocate) =>
  useOpenFile.setState((paths) =>
    Object.fromEntries(Object.entries(paths).map(([chatId, path]) => [chatId, path && relocate(path)])),
  ),
);

/** The chat's folders under its draft. */
export function FilesTab({ chatId }: { chatId: string }): ReactElement {
  const path = useOpenFile((paths) => paths[chatId] ?? null);
  const onOpen = (next: string | null): void => useOpenFile.setState({ [chatId]: next });
  return (
    <>
      <div className={path ? 'hidden' : 'contents'}>
        <FileTree chatId={chatId} selected={path} onOpen={onOpen} />
      </div>
      {path && (
        <FileView key={path} chatId={chatId} path={path} onOpen={onOpen}>
          <IconButton icon={ArrowLeft} label={t('files.back')} onClick={() => onOpen(null)} />
        </FileView>
      )}
    </>
  );
}
