import { clsx } from 'clsx';
import { useLiveQuery } from 'dexie-react-hooks';
import { ChevronRight, File } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { DirectoryEntry } from '@/base/entries';
import { childOf, isInside } from '@/base/paths';
import { mountsOf } from '@/core/workspace/disk/grants';
import { draftOf } from '@/core/workspace/draft/drafts';
import { Button } from '@/kit/button';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { stepFocus } from '@/kit/focus';
import { t } from '@/kit/i18n';
import { LoadFailure } from '@/kit/load-failure';
import { Loading } from '@/kit/states';
import { useFromDisk, useRevision } from '@/kit/use-files';
import { FileMenu } from './file-menu';
import { useEdit, useEditedPaths } from './unsaved';

const ENTRIES_AT_ONCE = 200;

interface TreeProps {
  chatId: string;
  selected: string | null;
  onOpen: (path: string) => void;
}

interface Shared extends TreeProps {
  revision: string | undefined;
  drafted: string[];
}

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

function Directory({ path, ...shared }: Shared & { path: string }): ReactElement {
  const { value, failure, reload } = useFromDisk(shared.revision, () =>
    invoke('browse_directory', { path }, shared.chatId),
  );
  const [shown, setShown] = useState(ENTRIES_AT_ONCE);
  if (failure) return <LoadFailure failure={failure} reload={reload} />;
  if (!value) return <Loading />;
  const entries = value.toSorted(
    (a, b) => a.kind.localeCompare(b.kind) || a.name.localeCompare(b.name, undefined, { numeric: true }),
  );
  return (
    <ul className="ml-3 border-l">
      {entries.length === 0 && (
        <li className="flex h-7 items-center px-2 text-muted">{t('files.emptyDirectory')}</li>
      )}
      {entries.slice(0, shown).map((entry) => (
        <Entry key={entry.name} path={childOf(path, entry.name)} entry={entry} {...shared} />
      ))}
      {entries.length > shown && (
        <li>
          <Button variant="ghost" onClick={() => setShown(shown + ENTRIES_AT_ONCE * 5)}>
            {t('changes.moreFiles', { count: entries.length - shown })}
          </Button>
        </li>
      )}
    </ul>
  );
}

function Entry({
  path,
  entry,
  startsOpen,
  ...shared
}: Shared & { path: string; entry: DirectoryEntry; startsOpen?: boolean }): ReactElement {
  const { chatId, selected, onOpen } = shared;
  const isDirectory = entry.kind === 'directory';
  const [open, setOpen] = useState(startsOpen || isInside(selected ?? '', path));
  // A file that is opened from elsewhere comes into view.
  const [revealed, setRevealed] = useState(selected);
  if (revealed !== selected) {
    setRevealed(selected);
    if (isInside(selected ?? '', path)) setOpen(true);
  }
  const drafted = shared.drafted.some((other) => other === path || isInside(other, path));
  const unsaved = useEdit(chatId, path) !== undefined;
  return (
    <li>
      <div
        className={clsx(
          'group flex items-center rounded-md hover:bg-hover',
          path === selected && 'bg-hover font-medium',
        )}
      >
        <button
          type="button"
          ref={path === selected ? bringIntoView : undefined}
          data-entry
          aria-expanded={isDirectory ? open : undefined}
          aria-current={path === selected || undefined}
          className="flex h-7 min-w-0 flex-1 items-center gap-1.5 pl-1.5"
          onClick={() => (isDirectory ? setOpen(!open) : onOpen(path))}
          onKeyDown={({ key, altKey, metaKey }) =>
            isDirectory && !altKey && !metaKey && setOpen({ ArrowRight: true, ArrowLeft: false }[key] ?? open)
          }
        >
          {isDirectory ? (
            <ChevronRight className={clsx('text-muted', open && 'rotate-90')} />
          ) : (
            <File className="text-muted" />
          )}
          <span title={entry.name} className="truncate">
            {entry.name}
          </span>
          {(drafted || unsaved) && (
            <span
              title={t(unsaved ? 'files.unsaved' : 'files.inDraft')}
              aria-hidden
              className={clsx('size-1.5 shrink-0 rounded-full', unsaved ? 'bg-warn' : 'bg-accent')}
            />
          )}
        </button>
        <FileMenu chatId={chatId} path={path} isDirectory={isDirectory} drafted={drafted} onOpen={onOpen} />
      </div>
      {isDirectory && open && <Directory path={path} {...shared} />}
    </li>
  );
}

/** The way back to each edit, since its file may no longer be in the tree. */
function UnsavedList({ chatId, selected, onOpen }: TreeProps): ReactElement | null {
  const paths = useEditedPaths(chatId);
  if (paths.length === 0) return null;
  return (
    <section aria-label={t('files.unsaved')} className="max-h-40 shrink-0 overflow-y-auto border-t p-2">
      <h3 className="px-1.5 pb-1 text-xs text-muted">{t('files.unsaved')}</h3>
      {paths.map((path) => (
        <button
          key={path}
          type="button"
          title={path.slice(1)}
          className={clsx(
            'block h-7 w-full truncate rounded-md px-1.5 text-left hover:bg-hover',
            path === selected && 'font-medium',
          )}
          onClick={() => onOpen(path)}
        >
          {path.slice(1)}
        </button>
      ))}
    </section>
  );
}

export function FileTree(props: TreeProps): ReactElement {
  return (
    <>
      <Folders {...props} />
      <UnsavedList {...props} />
    </>
  );
}

/** A directory is read only when it is opened. */
function Folders(props: TreeProps): ReactElement {
  const { chatId } = props;
  const revision = useRevision(chatId);
  const mounts = useLiveQuery(() => mountsOf(db, chatId), [chatId]);
  const drafted = useLiveQuery(async () => (await draftOf(db, chatId)).map(({ path }) => path), [chatId], []);
  if (!mounts) return <Loading />;
  if (mounts.length === 0) return <p className="p-4 text-muted">{t('files.noFolders')}</p>;
  return (
    <ul
      aria-label={t('nav.files')}
      className="min-h-0 flex-1 overflow-y-auto p-2"
      onKeyDown={(event) => stepFocus(event, '[data-entry]')}
    >
      {mounts.map(({ folder: { name } }) => (
        <Entry
          key={name}
          path={`/${name}`}
          entry={{ name, kind: 'directory' }}
          startsOpen={mounts.length === 1}
          revision={revision}
          drafted={drafted}
          {...props}
        />
      ))}
    </ul>
  );
}
