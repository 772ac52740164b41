import { useLiveQuery } from 'dexie-react-hooks';
import { useState, type ReactElement, type ReactNode } from 'react';
import { imageTypeOf } from '@/base/media';
import { isPacked } from '@/core/documents/formats';
import {
  isDirectoryItem,
  isRewritten,
  listedItemsOf,
  statusOf,
  type Item,
} from '@/core/workspace/draft/items';
import { isDirectoryChange } from '@/core/workspace/draft/together';
import { isSensitive } from '@/core/workspace/guards';
import { DIRECTORY, type FileChange } from '@/core/workspace/records';
import { Button } from '@/kit/button';
import { t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { pathList } from '@/kit/path-list';
import { Slot } from '@/kit/slots';
import { Loading, Pane } from '@/kit/states';
import { DiffBody, type DiffExtras } from './diff-body';
import { StoredPicture } from './picture';
import { storedDiff } from './stored-diff';

const FILES_AT_ONCE = 20;

/** It wraps between its parts, and the file's name stands out. */
function Path({ path }: { path: string }): ReactNode {
  return path
    .slice(1)
    .split(/(?<=\/)/)
    .map((part, index, parts) => (
      <span key={index} className={index < parts.length - 1 ? 'text-muted' : 'inline-block'}>
        {part}
        <wbr />
      </span>
    ));
}

function FileDiff({
  item,
  action,
  extras = {},
}: {
  item: Item;
  action: ReactNode;
  extras?: DiffExtras;
}): ReactElement {
  const { change, before, movedFrom } = item;
  const { path, after, encoding } = change;
  const diff = useLiveQuery(() => storedDiff(before, after, encoding), [before, after, encoding]);
  const status = statusOf(item);
  const slash = isDirectoryItem(item) ? '/' : '';
  const isDocument = diff?.kind === 'binary' && isPacked(path) && before !== after;
  const hasBody = !isDirectoryChange(change);
  return (
    <section aria-label={path.slice(1) + slash} className="overflow-clip rounded-lg border bg-canvas">
      <div className="top-0 z-1 -mb-px flex min-h-8 items-center gap-2 border-b bg-sunken py-0.5 pr-2 pl-3 text-xs in-[aside]:sticky">
        <span className="min-w-0 flex-1 font-mono wrap-anywhere">
          {movedFrom && (
            <>
              <Path path={movedFrom.path + slash} />
              {' → '}
            </>
          )}
          <Path path={path + slash} />
        </span>
        {isSensitive(path) && (
          <span title={t('changes.sensitiveHint')} className="rounded bg-warn-soft px-1.5 text-warn">
            {t('changes.sensitive')}
          </span>
        )}
        {status && (
          <span className={status === 'deleted' ? 'text-bad' : 'text-muted'}>{t(`changes.${status}`)}</span>
        )}
        {diff?.kind === 'text' && diff.added > 0 && <span className="text-good">+{diff.added}</span>}
        {diff?.kind === 'text' && diff.removed > 0 && <span className="text-bad">−{diff.removed}</span>}
        {action}
      </div>
      {extras.notice}
      {isRewritten(item) && <p className="px-3 py-1.5 text-xs text-warn">{t('changes.losesMode')}</p>}
      {hasBody && diff === undefined && <Loading />}
      {diff === null && <p className="px-3 py-2 text-muted">{t('review.contentGone')}</p>}
      {hasBody && diff?.kind === 'text' && <DiffBody path={path} diff={diff} extras={extras} />}
      {isDocument && (
        <Slot of="diff.document" path={path} before={before} after={after} split={extras.split} />
      )}
      {diff?.kind === 'binary' && !isDocument && (
        <div className="space-y-2 px-3 py-2 text-muted">
          <p>{t('changes.binary', { from: diff.oldSize, to: diff.newSize })}</p>
          {imageTypeOf(path) && (
            <div className="grid grid-cols-2 items-start gap-2">
              {[...new Set([before, after])].map(
                (hash) => hash && <StoredPicture key={hash} path={path} hash={hash} />,
              )}
            </div>
          )}
        </div>
      )}
    </section>
  );
}

/** What stays behind when the rest of its directory is moved or deleted. */
export function LeavesNotice({ paths }: { paths: string[] }): ReactElement {
  const isUnseen = paths.every((path) => path.endsWith('/'));
  return (
    <Notice
      tone="warn"
      text={t(isUnseen ? 'changes.left' : 'changes.leaves', { names: pathList(paths, FILES_AT_ONCE) })}
    />
  );
}

interface DiffListProps {
  changes: FileChange[];
  /** They are not on the disk yet. */
  pending?: boolean;
  /** A control for one file's header. It gets both halves of a rename. */
  renderAction?: (changes: FileChange[]) => ReactNode;
  extrasFor?: (item: Item) => DiffExtras;
}

export function DiffList({ changes, pending, renderAction, extrasFor }: DiffListProps): ReactElement {
  const [shown, setShown] = useState(FILES_AT_ONCE);
  const items = listedItemsOf(changes);
  const leaves = [...new Set(changes.flatMap((change) => change.leaves ?? []))];
  return (
    <div className="space-y-2">
      {leaves.length > 0 && <LeavesNotice paths={leaves} />}
      {pending && changes.some(({ before }) => before === DIRECTORY) && (
        <p className="text-xs text-muted">{t('changes.mayHoldUnseen')}</p>
      )}
      {items.slice(0, shown).map((item) => (
        // Keyed by both versions, so that an old diff is never on screen beside a new decision.
        <Pane key={`${item.change.path}:${item.before}:${item.change.after}`}>
          <FileDiff
            item={item}
            extras={extrasFor?.(item)}
            action={renderAction?.(item.movedFrom ? [item.change, item.movedFrom] : [item.change])}
          />
        </Pane>
      ))}
      {items.length > shown && (
        <Button className="w-full" onClick={() => setShown(shown + FILES_AT_ONCE * 5)}>
          {t('changes.moreFiles', { count: items.length - shown })}
        </Button>
      )}
    </div>
  );
}
