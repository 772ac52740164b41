import type { ReactElement } from 'react';
import { itemsOf } from '@/core/workspace/draft/items';
import type { DraftFile } from '@/core/workspace/records';
import { Fold } from '@/kit/fold';
import { t } from '@/kit/i18n';

interface FoldedDiffsProps {
  files: DraftFile[];
  ignored: Set<DraftFile>;
  diffsOf: (files: DraftFile[]) => ReactElement;
}

/** The files that git ignores come last, folded unless there is nothing else. */
export function FoldedDiffs({ files, ignored, diffsOf }: FoldedDiffsProps): ReactElement {
  const others = files.filter((file) => !ignored.has(file));
  if (others.length === 0) return <>{diffsOf(files)}</>;
  return (
    <>
      {diffsOf(others)}
      {ignored.size > 0 && (
        <Fold summary={t('review.ignored', { count: itemsOf([...ignored]).length })}>
          {diffsOf([...ignored])}
        </Fold>
      )}
    </>
  );
}
