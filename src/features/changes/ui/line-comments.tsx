import { Trash2 } from 'lucide-react';
import { useMemo, type ReactElement, type ReactNode } from 'react';
import type { LineComment } from '@/core/workspace/records';
import { QUOTED_LENGTH } from '@/features/changes/comment-text';
import { act } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import type { DiffLine } from '@/kit/diff/diff-lines';
import { invoke } from '@/kit/engine';
import { Textarea } from '@/kit/field';
import { Fold } from '@/kit/fold';
import { t } from '@/kit/i18n';
import { discardWithUndo } from '@/kit/typed/notices';
import { useKept } from '@/kit/typed/store';
import { useTyped } from '@/kit/typed/use-typed';
import { useTask } from '@/kit/use-task';

export type Spot = Pick<LineComment, 'path' | 'side' | 'line' | 'quote'>;

export function spotOf(path: string, { newNumber, oldNumber = 0, text }: DiffLine): Spot {
  return { path, side: newNumber ? 'new' : 'old', line: newNumber ?? oldNumber, quote: text };
}

export function sameSpot(a: Spot, b: Spot): boolean {
  return a.path === b.path && a.side === b.side && a.line === b.line;
}

const KEY = /^:comment:(old|new):(\d+):(.*)$/s;

function keyOf(chatId: string, { side, line, path }: Spot): string {
  return `${chatId}:comment:${side}:${line}:${path}`;
}

/** The lines on which a comment has been begun, and not added yet. */
export function useBegun(chatId: string): Spot[] {
  const json = useKept((all) =>
    JSON.stringify(
      Object.entries(all).flatMap(([key, kept]) => {
        const [, side, line, path] = (key.startsWith(chatId) && KEY.exec(key.slice(chatId.length))) || [];
        return path ? { side, line: Number(line), path, quote: kept?.fields.quote ?? '' } : [];
      }),
    ),
  );
  return useMemo(() => JSON.parse(json) as Spot[], [json]);
}

function Place({ spot }: { spot: Spot }): ReactElement {
  return <span className="mr-2 font-mono text-xs text-muted">{`${spot.path.slice(1)}:${spot.line}`}</span>;
}

export function Comment({ comment, located }: { comment: LineComment; located?: boolean }): ReactElement {
  return (
    <div className="flex items-start gap-2 border-y bg-accent-soft py-1 pr-2 pl-3 font-sans text-sm">
      <p className="min-w-0 flex-1 py-1 whitespace-pre-wrap wrap-anywhere">
        {located && <Place spot={comment} />}
        {comment.text}
      </p>
      <IconButton
        icon={Trash2}
        label={t('review.removeComment')}
        onClick={() => act('remove_line_comment', { id: comment.id })}
      />
    </div>
  );
}

interface FormProps {
  chatId: string;
  spot: Spot;
  /** It stands away from its line, and so names it. */
  located?: boolean;
  autoFocus?: boolean;
  onFocus?: () => void;
  onClose?: () => void;
}

export function CommentForm({ chatId, spot, located, autoFocus, onFocus, onClose }: FormProps): ReactElement {
  const typed = useTyped(keyOf(chatId, spot), { text: '', quote: '' });
  const { text } = typed.values;
  const setText = (next: string): void =>
    typed.set({ text: next, quote: next && spot.quote.slice(0, QUOTED_LENGTH) });
  const [busy, start] = useTask();
  const add = (): void =>
    start(() =>
      typed.save(() => invoke('add_line_comment', { chat_id: chatId, ...spot, text })).then(onClose),
    );
  return (
    <div className="space-y-1.5 border-y bg-sunken p-2 font-sans text-sm">
      {located && <Place spot={spot} />}
      <Textarea
        autoFocus={autoFocus}
        onFocus={onFocus}
        rows={2}
        aria-label={t('review.comment')}
        placeholder={t('review.commentHint')}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={({ key, ctrlKey, metaKey }) => {
          if (key === 'Enter' && (ctrlKey || metaKey) && text.trim()) add();
          if (key === 'Escape' && !text) onClose?.();
        }}
      />
      <div className="flex justify-end gap-2">
        <Button onClick={() => (discardWithUndo(typed), onClose?.())}>{t('common.cancel')}</Button>
        <Button variant="primary" disabled={busy || !text.trim()} onClick={add}>
          {t('review.addComment')}
        </Button>
      </div>
    </div>
  );
}

/** Sends all of a review's comments as one message. */
export function CommentBar({ chatId, comments }: { chatId: string; comments: LineComment[] }): ReactNode {
  const [busy, start] = useTask();
  const begun = useBegun(chatId);
  return (
    comments.length + begun.length > 0 && (
      <div className="mt-auto flex items-start gap-2 border-t px-3 py-2">
        <div className="max-h-48 min-w-0 flex-1 overflow-y-auto">
          {comments.length > 0 && (
            <Fold summary={t('review.comments', { count: comments.length })}>
              {comments.map((comment) => (
                <Comment key={comment.id} located comment={comment} />
              ))}
            </Fold>
          )}
          {/* Its line may have left the diff meanwhile. */}
          {begun.length > 0 && (
            <Fold summary={<span className="text-warn">{t('review.begun', { count: begun.length })}</span>}>
              {begun.map((spot) => (
                <CommentForm key={keyOf(chatId, spot)} located chatId={chatId} spot={spot} />
              ))}
            </Fold>
          )}
        </div>
        <Button
          variant="primary"
          disabled={busy || comments.length === 0}
          onClick={() => start(() => invoke('send_line_comments', { chat_id: chatId }))}
        >
          {t('review.sendComments')}
        </Button>
      </div>
    )
  );
}
