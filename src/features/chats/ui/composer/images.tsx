import { useLiveQuery } from 'dexie-react-hooks';
import { Paperclip, X } from 'lucide-react';
import { useRef, useState, type ReactElement } from 'react';
import { act } from '@/kit/attempt';
import { IconButton } from '@/kit/button';
import { db } from '@/kit/db';
import { Dialog } from '@/kit/dialog';
import { t } from '@/kit/i18n';
import { Spinner } from '@/kit/states';
import { attachFiles, useAttaching } from './attach';

/** A fixed size, so that the transcript does not jump when it loads. A click shows it whole. */
export function Thumbnail({ chatId, id }: { chatId: string; id: string }): ReactElement {
  const image = useLiveQuery(() => db.images.get([chatId, id]), [chatId, id]);
  const [open, setOpen] = useState(false);
  const source = image && `data:${image.mediaType};base64,${image.data}`;
  return (
    <>
      <button
        type="button"
        title={image?.name}
        className="block size-16 overflow-hidden rounded-lg border"
        onClick={() => setOpen(true)}
      >
        {image && <img src={source} alt={image.name} className="size-full object-cover" />}
      </button>
      {open && image && (
        <Dialog wide title={image.name} onClose={() => setOpen(false)}>
          <img src={source} alt={image.name} className="mx-auto" />
        </Dialog>
      )}
    </>
  );
}

export function UnsentImages({ chatId, ids }: { chatId: string; ids: string[] }): ReactElement | null {
  const attaching = useAttaching((chats) => Boolean(chats[chatId]));
  if (ids.length === 0 && !attaching) return null;
  return (
    <div
      role="group"
      aria-label={t('images.attached')}
      className="flex flex-wrap items-center gap-2 px-3 pt-3"
    >
      {ids.map((id) => (
        <div key={id} className="relative">
          <Thumbnail chatId={chatId} id={id} />
          <IconButton
            variant="plain"
            icon={X}
            label={t('images.remove')}
            className="absolute -top-1.5 -right-1.5 size-5! rounded-full! *:size-3"
            onClick={() => act('remove_image', { chat_id: chatId, id })}
          />
        </div>
      ))}
      {attaching && <Spinner />}
    </div>
  );
}

export function AttachButton({ chatId }: { chatId: string }): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <IconButton icon={Paperclip} label={t('images.attach')} onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          attachFiles(chatId, [...(target.files ?? [])]);
          target.value = '';
        }}
      />
    </>
  );
}
