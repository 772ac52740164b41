import { useLiveQuery } from 'dexie-react-hooks';
import { FolderOpen, History, Search } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { Link, useLocation, useSearchParams } from 'react-router';
import { mountsOf } from '@/core/workspace/disk/grants';
import { OWN_FILES } from '@/core/workspace/records';
import { Button, buttonClass } from '@/kit/button';
import { db } from '@/kit/db';
import { Dialog } from '@/kit/dialog';
import { t } from '@/kit/i18n';
import { DockedList, openDrawer, ScreenHeader } from '@/kit/layout';
import { Slot } from '@/kit/slots';
import { EmptyState, Pane } from '@/kit/states';
import { FileFinder } from './file-finder';
import { FileTree } from './file-tree';
import { FileView } from './file-view';
import { onMoves } from './moves';

/** Every granted folder as it is on the disk, with no chat's draft over it. */
export function FilesScreen(): ReactElement {
  const [search, setSearch] = useSearchParams();
  const location = useLocation();
  const [showsHistory, setShowsHistory] = useState(false);
  const [finding, setFinding] = useState(false);
  const hasFolders = useLiveQuery(async () => (await mountsOf(db, OWN_FILES)).length > 0, [], true);
  const path = search.get('path');
  const onOpen = (next: string): void => setSearch({ path: next });
  useEffect(() => {
    // A second rename can come before the first has been drawn.
    let at = path;
    return onMoves((relocate) => {
      const next = at && relocate(at);
      if (next && next !== at) setSearch({ path: next }, { replace: true });
      at = next;
    });
  }, [path, setSearch]);
  return (
    <>
      <DockedList wide label={t('files.folders')}>
        <h2 className="flex h-12 shrink-0 items-center px-4 font-semibold">{t('files.folders')}</h2>
        <FileTree chatId={OWN_FILES} selected={path} onOpen={onOpen} />
      </DockedList>
      <main className="flex min-w-0 flex-1 flex-col">
        <ScreenHeader hasList title={t('nav.files')}>
          {hasFolders && (
            <Button variant="ghost" icon={Search} onClick={() => setFinding(true)}>
              {t('files.find')}
            </Button>
          )}
          <Button variant="ghost" icon={History} onClick={() => setShowsHistory(true)}>
            {t('files.history')}
          </Button>
        </ScreenHeader>
        <Pane resetKey={path}>
          {path ? (
            <FileView key={path} chatId={OWN_FILES} path={path} onOpen={onOpen} />
          ) : (
            <EmptyState
              icon={FolderOpen}
              title={t(hasFolders ? 'files.pick' : 'folders.none')}
              text={t(hasFolders ? 'files.pickHint' : 'files.noFoldersHint')}
            >
              {hasFolders && (
                <Button variant="primary" className="md:hidden" onClick={() => openDrawer(location)}>
                  {t('files.browse')}
                </Button>
              )}
              <Link to="/settings/folders" className={buttonClass()}>
                {t('files.manage')}
              </Link>
            </EmptyState>
          )}
        </Pane>
      </main>
      {finding && <FileFinder onOpen={onOpen} onClose={() => setFinding(false)} />}
      {showsHistory && (
        <Dialog wide title={t('files.history')} onClose={() => setShowsHistory(false)}>
          <Slot of="changes.history" chatId={OWN_FILES} />
        </Dialog>
      )}
    </>
  );
}
