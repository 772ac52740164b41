import { useLiveQuery } from 'dexie-react-hooks';
import { Columns2, FileDiff } from 'lucide-react';
import { useRef, useState, type ReactElement } from 'react';
import { create } from 'zustand';
import { toFailure } from '@/base/errors';
import { openCallsOnDraft } from '@/core/chat/family';
import { folderUnknown, isAtHome } from '@/core/workspace/disk/folder-ids';
import { draftOf } from '@/core/workspace/draft/drafts';
import { isDirectoryItem, itemsOf } from '@/core/workspace/draft/items';
import type { DraftFile } from '@/core/workspace/records';
import type { DraftProps } from '@/features/changes/contract';
import { Button, IconButton } from '@/kit/button';
import { decide } from '@/kit/calls/decide';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { WhichFolderNotice } from '@/kit/folders/which-folder';
import { t } from '@/kit/i18n';
import { Slot } from '@/kit/slots';
import { EmptyState, Loading } from '@/kit/states';
import { useTask } from '@/kit/use-task';
import { ChangeTree } from './change-tree';
import { Discards } from './discards';
import { DraftDiffs } from './draft-diffs';
import { FoldedDiffs } from './folded-diffs';
import { useIgnored } from './ignored';
import { CommentBar } from './line-comments';

const useLayout = create(() => ({ split: false }));

/** The chat's draft: everything that the agent changed and the disk does not have yet. */
export function ChangesTab({ chatId, ownButtons, ownSending }: DraftProps): ReactElement {
  const [busy, start] = useTask();
  const [picked, setPicked] = useState<string | null>(null);
  const diffs = useRef<HTMLDivElement>(null);
  const split = useLayout((layout) => layout.split);
  const comments = useLiveQuery(() => db.lineComments.where({ chatId }).sortBy('id'), [chatId], []);
  const view = useLiveQuery(
    () =>
      db.transaction('r', [db.drafts, db.chats, db.calls, db.folders], async () => ({
        draft: await draftOf(db, chatId),
        folders: await db.folders.toArray(),
        staged: (await openCallsOnDraft(db, chatId)).filter(({ state }) => state.status === 'staged'),
      })),
    [chatId],
  );
  const ignored = useIgnored(chatId, view?.draft);
  if (!view) return <Loading />;
  const { draft, folders, staged } = view;
  const commentBar = !ownSending && <CommentBar chatId={chatId} comments={comments} />;
  if (draft.length === 0) {
    return (
      <>
        <Slot of="changes.aboutDraft" chatId={chatId} />
        <EmptyState icon={FileDiff} title={t('changes.none')} text={t('changes.noneHint')} />
        <div className="flex-1" />
        <Discards chatId={chatId} />
        {commentBar}
      </>
    );
  }
  const items = itemsOf(draft);
  const selected = items.find(({ change }) => change.path === picked);

  // A file that a call still waits on is decided through that call, so that the model hears of it.
  const onCards = new Set(
    staged.flatMap(({ state }) => ('proposal' in state ? state.changes.map(({ path }) => path) : [])),
  );
  const free = draft.filter(({ path }) => !onCards.has(path));

  function pick(path: string | null): void {
    setPicked(path);
    diffs.current?.scrollTo({ top: 0 });
  }

  async function applyAll(): Promise<void> {
    // A conflict may be in any file.
    pick(null);
    if (free.length > 0) await invoke('apply_draft', { chat_id: chatId, files: free });
    if (staged.length > 0) await decide(staged, 'approve');
  }

  const stranger = draft.find((file) => !isAtHome(folders, file));
  // A conflict comes first, where it cannot be missed.
  const ordered = draft.toSorted((a, b) => Number(!a.conflict) - Number(!b.conflict));
  const diffsOf = (shown: DraftFile[]): ReactElement => (
    <DraftDiffs
      chatId={chatId}
      draft={draft}
      shown={shown}
      onCards={onCards}
      comments={comments}
      split={split}
      task={[busy, start]}
    />
  );
  return (
    <>
      <div className="flex items-center gap-1.5 border-b px-3 py-2">
        <p className="min-w-0 flex-1 leading-4 text-muted">
          {t(items.some(isDirectoryItem) ? 'changes.pendingItems' : 'changes.pending', {
            count: items.length,
          })}
        </p>
        <IconButton
          icon={Columns2}
          label={t('review.split')}
          aria-pressed={split}
          className="aria-pressed:bg-hover aria-pressed:text-ink max-sm:not-aria-pressed:hidden"
          onClick={() => useLayout.setState({ split: !split })}
        />
        {!ownButtons && (
          <>
            <Slot of="changes.buttons" chatId={chatId} />
            <Button
              disabled={busy || free.length === 0}
              onClick={() => start(() => invoke('discard_draft', { chat_id: chatId, files: free }))}
            >
              {t('changes.discardAll')}
            </Button>
            <Button variant="primary" disabled={busy} onClick={() => start(applyAll)}>
              {t('changes.applyAll')}
            </Button>
          </>
        )}
      </div>
      {stranger && (
        <div className="border-b p-2">
          <WhichFolderNotice chatId={chatId} failure={toFailure(folderUnknown(stranger))} />
        </div>
      )}
      <Slot of="changes.aboutDraft" chatId={chatId} />
      <div className="flex min-h-0 flex-1 @max-4xl:flex-col">
        {draft.length > 1 && (
          <ChangeTree
            draft={[...draft.filter((file) => !ignored.has(file)), ...ignored]}
            selected={selected ? picked : null}
            onSelect={pick}
          />
        )}
        <div ref={diffs} tabIndex={0} className="min-w-0 flex-1 scroll-pt-10 overflow-y-auto px-3 *:my-3">
          {selected ? (
            diffsOf(draft.filter((file) => file === selected.change || file === selected.movedFrom))
          ) : (
            <FoldedDiffs files={ordered} ignored={ignored} diffsOf={diffsOf} />
          )}
        </div>
      </div>
      <Discards chatId={chatId} />
      {commentBar}
    </>
  );
}
