import { Trash2 } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { LineComment } from '@/core/workspace/records';
import { act } from '@/kit/attempt';
import { Button, IconButton } from '@/kit/button';
import type { DiffLine } from '@/kit/diff/diff-lines';
import { invoke } from '@/kit/engine';
import { Textarea } from '@/kit/field';
import { Fold } from '@/kit/fold';
import { t } from '@/kit/i18n';
import { useTask } from '@/kit/use-task';

export type Spot = Pick<LineComment, 'path' | 'side' | 'line' | 'quote'>;

export function spotOf(path: string, { newNumber, oldNumber = 0, text }: DiffLine): Spot {
  return { path, side: newNumber ? 'new' : 'old', line: newNumber ?? oldNumber, quote: text };
}

export function sameSpot(a: Spot, b: Spot): boolean {
  return a.path === b.path && a.side === b.side && a.line === b.line;
}

export function Comment({ comment, located }: { comment: LineComment; located?: boolean }): ReactElement {
  return (
    <div className="flex items-start gap-2 border-y bg-accent-soft py-1 pr-2 pl-3 font-sans text-sm">
      <p className="min-w-0 flex-1 py-1 whitespace-pre-wrap wrap-anywhere">
        {located && (
          <span className="mr-2 font-mono text-xs text-muted">{`${comment.path.slice(1)}:${comment.line}`}</span>
        )}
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

export function CommentForm({
  chatId,
  spot,
  onClose,
}: {
  chatId: string;
  spot: Spot;
  onClose: () => void;
}): ReactElement {
  const [text, setText] = useState('');
  const [busy, start] = useTask();
  const add = (): void =>
    start(() => invoke('add_line_comment', { chat_id: chatId, ...spot, text }).then(onClose));
  return (
    <div className="space-y-1.5 border-y bg-sunken p-2 font-sans text-sm">
      <Textarea
        autoFocus
        rows={2}
        aria-label={t('review.comment')}
        placeholder={t('review.commentHint')}
        maxLength={10_000}
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={({ key, ctrlKey, metaKey }) => {
          if (key === 'Enter' && (ctrlKey || metaKey) && text.trim()) add();
          if (key === 'Escape' && !text) onClose();
        }}
      />
      <div className="flex justify-end gap-2">
        <Button onClick={onClose}>{t('common.cancel')}</Button>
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
  return (
    comments.length > 0 && (
      <div className="mt-auto flex items-start gap-2 border-t px-3 py-2">
        <div className="max-h-48 min-w-0 flex-1 overflow-y-auto">
          <Fold summary={t('review.comments', { count: comments.length })}>
            {comments.map((comment) => (
              <Comment key={comment.id} located comment={comment} />
            ))}
          </Fold>
        </div>
        <Button
          variant="primary"
          disabled={busy}
          onClick={() => start(() => invoke('send_line_comments', { chat_id: chatId }))}
        >
          {t('review.sendComments')}
        </Button>
      </div>
    )
  );
}
