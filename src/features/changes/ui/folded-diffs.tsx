import type { ReactElement } from 'react';
import { itemsOf } from '@/core/workspace/draft/items';
import type { DraftFile } from '@/core/workspace/records';
import { DiffList } from '@/kit/diff/file-diff';
import { Fold } from '@/kit/fold';
import { t } from '@/kit/i18n';
import type { Slots } from '@/kit/slots';
import { useIgnored } from './ignored';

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

export function PlainDiffs({ chatId, files }: Slots['changes.diffs']): ReactElement {
  const ignored = useIgnored(chatId, files);
  return <FoldedDiffs files={files} ignored={ignored} diffsOf={(some) => <DiffList changes={some} />} />;
}
