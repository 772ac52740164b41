import { ancestorsOf, baseName } from '@/base/paths';
import { listedItemsOf, statusOf } from '@/core/workspace/draft/items';
import { DIRECTORY, type FileChange } from '@/core/workspace/records';
import { t } from '@/kit/i18n';

const NAMED = 8;

/** What the user did by hand. A directory that was renamed or deleted speaks for all that is in it. */
export function describeOwnAct(changes: FileChange[]): string {
  const items = listedItemsOf(changes);
  const directories = new Set(
    items.flatMap(({ before, change }) => (before === DIRECTORY ? change.path : [])),
  );
  const tops = items.filter(({ change }) => !ancestorsOf(change.path).some((path) => directories.has(path)));
  const nameOf = ({ path, before, after }: FileChange): string =>
    baseName(path) + ((after ?? before) === DIRECTORY ? '/' : '');
  const moved = tops.find(({ movedFrom }) => movedFrom);
  if (moved?.movedFrom)
    return t('review.act.renamed', { from: nameOf(moved.movedFrom), to: nameOf(moved.change) });
  const names =
    tops
      .slice(0, NAMED)
      .map(({ change }) => nameOf(change))
      .join(', ') + (tops.length > NAMED ? '…' : '');
  const status = tops[0] && statusOf(tops[0]);
  return t(`review.act.${status === 'created' || status === 'deleted' ? status : 'saved'}`, { names });
}
