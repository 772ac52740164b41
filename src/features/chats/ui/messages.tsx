import { Brain, Paperclip } from 'lucide-react';
import { memo, useMemo, type ReactElement } from 'react';
import type { EntryOf } from '@/core/chat/records';
import { CopyButton } from '@/kit/copy-button';
import { Fold } from '@/kit/fold';
import { t } from '@/kit/i18n';
import { FilePlaceContext } from '@/kit/markdown/file-references';
import { Markdown } from '@/kit/markdown/markdown';
import { PlainOutput } from '@/kit/plain-output';
import { PreviewButton } from './composer/attachments';
import { Thumbnail } from './composer/images';
import { useStream } from './streams';

export function UserMessage({ entry }: { entry: EntryOf<'user'> }): ReactElement {
  return (
    <article aria-label={t('chat.you')} className="min-w-0 max-w-[85%] rounded-xl bg-hover px-3.5 py-2">
      {entry.images && (
        <div className="my-1.5 flex flex-wrap gap-2">
          {entry.images.map(({ id }) => (
            <Thumbnail key={id} chatId={entry.chatId} id={id} />
          ))}
        </div>
      )}
      <p className="text-base whitespace-pre-wrap wrap-anywhere">{entry.text}</p>
      {entry.mentions?.map(({ path, text, attachmentId }) =>
        attachmentId ? (
          <PreviewButton key={attachmentId} name={path} target={{ chatId: entry.chatId, attachmentId }} />
        ) : (
          <Fold
            key={path}
            summary={
              <>
                <Paperclip className="size-3.5" />
                <span className="truncate">{path}</span>
              </>
            }
          >
            <PlainOutput text={text} />
          </Fold>
        ),
      )}
    </article>
  );
}

interface AssistantProps {
  chatId: string;
  id: string;
  /** Absent while the answer streams. */
  entry?: EntryOf<'assistant'>;
}

export const AssistantMessage = memo(function AssistantMessage({ chatId, id, entry }: AssistantProps) {
  const stream = useStream(chatId, entry ? null : id);
  const { text = '', reasoning = '' } = entry ?? stream ?? {};
  // Files are looked for once the answer is whole, so that streaming asks nothing of the disk.
  const place = useMemo(() => (entry ? { chatId } : null), [entry, chatId]);
  const thinking = (
    <>
      <Brain />
      {t(!entry && !text ? 'chat.thinking' : 'chat.reasoning')}
    </>
  );
  return (
    <article aria-label={t('chat.agent')} aria-busy={!entry} className="group relative">
      {reasoning.trim() && (
        <Fold summary={thinking}>
          <p className="border-l-2 pl-3 whitespace-pre-wrap text-muted wrap-anywhere">{reasoning.trim()}</p>
        </Fold>
      )}
      <FilePlaceContext value={place}>
        <Markdown text={text} streaming={!entry} />
      </FilePlaceContext>
      {entry && entry.ending !== 'complete' && (
        <p className="mt-1 text-xs text-warn">{t(`chat.ending.${entry.ending}`)}</p>
      )}
      {entry && text && (
        <div className="absolute right-0 -bottom-1.5 flex rounded-md bg-canvas opacity-0 group-hover:opacity-100 focus-within:opacity-100 pointer-coarse:static pointer-coarse:opacity-100">
          <CopyButton text={text} label={t('chat.copyAnswer')} />
        </div>
      )}
    </article>
  );
});
