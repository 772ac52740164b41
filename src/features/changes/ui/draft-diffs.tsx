import { Check, Pencil, X } from 'lucide-react';
import { useState, type MouseEvent, type ReactElement } from 'react';
import type { Item } from '@/core/workspace/draft/items';
import { together, withContents } from '@/core/workspace/draft/together';
import { isFile, type DraftFile, type FileChange, type LineComment } from '@/core/workspace/records';
import { Button, IconButton } from '@/kit/button';
import type { DiffExtras } from '@/kit/diff/diff-body';
import { DiffList } from '@/kit/diff/file-diff';
import { invoke } from '@/kit/engine';
import { t } from '@/kit/i18n';
import { Notice } from '@/kit/notice';
import { actionOf } from '@/kit/slots';
import type { useTask } from '@/kit/use-task';
import { Comment, CommentForm, sameSpot, spotOf, useBegun, type Spot } from './line-comments';

interface DraftDiffsProps {
  chatId: string;
  draft: DraftFile[];
  /** The part of it that is on screen. */
  shown: DraftFile[];
  /** The paths that an approval card waits on, which are decided there. */
  onCards: Set<string>;
  comments: LineComment[];
  split: boolean;
  /** The panel's, so that one decision runs at a time. */
  task: ReturnType<typeof useTask>;
}

/** The diffs of a draft, with what the user can do to each file, hunk and line. */
export function DraftDiffs({
  chatId,
  draft,
  shown,
  onCards,
  comments,
  split,
  task: [busy, start],
}: DraftDiffsProps): ReactElement {
  const [commenting, setCommenting] = useState<Spot>();
  const begun = useBegun(chatId);
  const drafted = (path?: string): DraftFile | undefined => draft.find((file) => file.path === path);

  /** The second half of a double click would land on whatever has moved under the pointer. */
  const once =
    (work: () => Promise<unknown>) =>
    ({ detail }: MouseEvent): void => {
      if (detail < 2) start(work);
    };
  const decide = (act: 'apply' | 'discard', picked: FileChange[]): ReturnType<typeof once> =>
    once(() =>
      invoke(`${act}_draft`, { chat_id: chatId, files: together(draft, withContents(draft, picked), act) }),
    );

  function fileActions(files: FileChange[]): ReactElement | null {
    if (files.some(({ path }) => onCards.has(path))) return null;
    return (
      <span className="flex">
        {isFile(files[0]?.after) && (
          <IconButton
            icon={Pencil}
            label={t('review.edit')}
            onClick={() => actionOf('files.editDraft')(drafted(files[0]?.path) ?? null)}
          />
        )}
        <IconButton
          icon={Check}
          label={t('changes.applyFile')}
          disabled={busy}
          onClick={decide('apply', files)}
        />
        <IconButton
          icon={X}
          label={t('changes.discardFile')}
          disabled={busy}
          onClick={decide('discard', files)}
        />
      </span>
    );
  }

  function conflictNotice(files: FileChange[]): ReactElement | undefined {
    const file = files.map(({ path }) => drafted(path)).find((one) => one?.conflict);
    if (!file?.conflict) return undefined;
    return (
      <div className="space-y-2 border-b p-2">
        <Notice tone="warn" text={t('review.conflict')}>
          <div className="flex w-full flex-wrap gap-2">
            <Button disabled={busy} onClick={decide('discard', files)}>
              {t('review.keepDisk')}
            </Button>
            <Button
              disabled={busy}
              onClick={() => start(() => invoke('prefer_draft', { chat_id: chatId, file }))}
            >
              {t('review.preferDraft')}
            </Button>
          </div>
        </Notice>
        <DiffList changes={[{ ...file, after: file.conflict.disk }]} />
      </div>
    );
  }

  function extrasFor({ change: file, movedFrom }: Item): DiffExtras {
    const decideHunk = (operation: 'apply_hunk' | 'discard_hunk', hunk: number): ReturnType<typeof once> =>
      once(() => invoke(operation, { chat_id: chatId, file, hunk }));
    return {
      split,
      notice: conflictNotice(movedFrom ? [file, movedFrom] : [file]),
      hunkActions: (hunk) =>
        !movedFrom &&
        isFile(file.before) &&
        isFile(file.after) &&
        !onCards.has(file.path) && (
          <span className="flex">
            <IconButton
              icon={Check}
              label={t('review.applyHunk')}
              disabled={busy}
              onClick={decideHunk('apply_hunk', hunk)}
            />
            <IconButton
              icon={X}
              label={t('review.discardHunk')}
              disabled={busy}
              onClick={decideHunk('discard_hunk', hunk)}
            />
          </span>
        ),
      onComment: (line) => setCommenting(spotOf(file.path, line)),
      below(line) {
        const spot = spotOf(file.path, line);
        const isHere = (other: Spot): boolean => sameSpot(other, spot) && spot.quote.startsWith(other.quote);
        const isChosen = commenting !== undefined && sameSpot(commenting, spot);
        return (
          <>
            {comments.filter(isHere).map((comment) => (
              <Comment key={comment.id} comment={comment} />
            ))}
            {(isChosen || begun.some(isHere)) && (
              <CommentForm
                chatId={chatId}
                spot={spot}
                autoFocus={isChosen}
                onFocus={() => setCommenting(spot)}
                onClose={() => setCommenting(undefined)}
              />
            )}
          </>
        );
      },
    };
  }

  return <DiffList pending changes={shown} renderAction={fileActions} extrasFor={extrasFor} />;
}
