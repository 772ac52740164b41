import { clsx } from 'clsx';
import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { baseName, parentOf } from '@/base/paths';
import { isDirectoryItem, itemsOf, statusOf } from '@/core/workspace/draft/items';
import type { DraftFile } from '@/core/workspace/records';
import { Button } from '@/kit/button';
import { stepFocus } from '@/kit/focus';
import { Fold } from '@/kit/fold';
import { t } from '@/kit/i18n';

const STATUS_COLOURS = {
  created: 'text-good',
  deleted: 'text-bad',
  renamed: 'text-muted',
  vacated: 'text-muted',
  nowDirectory: 'text-muted',
  nowFile: 'text-muted',
};

interface ChangeTreeProps {
  draft: DraftFile[];
  selected: string | null;
  onSelect: (path: string | null) => void;
}

/** The changed files under their directories. Picking one shows its diff alone. */
export function ChangeTree({ draft, selected, onSelect }: ChangeTreeProps): ReactElement {
  const items = itemsOf(draft);
  const stop = selected ?? items[0]?.change.path;
  const conflicts = new Set(draft.filter(({ conflict }) => conflict).map(({ path }) => path));
  return (
    <nav
      aria-label={t('review.tree')}
      className="relative shrink-0 border-b px-3 @4xl:w-64 @4xl:overflow-y-auto @4xl:border-r @4xl:border-b-0"
      onKeyDown={(event) => stepFocus(event, '[aria-pressed]')}
    >
      <Fold defaultOpen summary={t('review.tree')}>
        <ul className="@max-4xl:max-h-[22dvh] @max-4xl:overflow-y-auto">
          {[...Map.groupBy(items, ({ change }) => parentOf(change.path))].map(([directory, files]) => (
            <li key={directory}>
              <p title={directory.slice(1)} className="truncate text-xs leading-6 text-muted">
                {directory.slice(1)}
              </p>
              {files.map((item) => {
                const { path } = item.change;
                const status = statusOf(item);
                return (
                  <button
                    key={path}
                    type="button"
                    tabIndex={path === stop ? 0 : -1}
                    aria-pressed={path === selected}
                    className="flex h-6 w-full items-center gap-2 rounded pr-1.5 pl-3 text-left hover:bg-hover aria-pressed:bg-accent-soft"
                    onClick={() => onSelect(path === selected ? null : path)}
                  >
                    <span className="flex-1 truncate">
                      {baseName(path)}
                      {isDirectoryItem(item) && '/'}
                    </span>
                    {conflicts.has(path) && <TriangleAlert className="size-3.5 text-warn" />}
                    {status && (
                      <span className={clsx('text-xs', STATUS_COLOURS[status])}>
                        {t(`changes.${status}`)}
                      </span>
                    )}
                  </button>
                );
              })}
            </li>
          ))}
        </ul>
      </Fold>
      {selected && (
        <Button variant="ghost" className="absolute top-0 right-2 text-xs" onClick={() => onSelect(null)}>
          {t('review.showAll')}
        </Button>
      )}
    </nav>
  );
}
