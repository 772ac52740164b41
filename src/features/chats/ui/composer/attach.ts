import { create } from 'zustand';
import { MAX_ATTACHMENTS } from '@/core/chat/attachment-records';
import { fitImage } from '@/core/models/fit-image';
import { MAX_IMAGES } from '@/core/models/images';
import { attempt } from '@/kit/attempt';
import { db } from '@/kit/db';
import { withEncodings } from '@/kit/encodings';
import { invoke } from '@/kit/engine';
import { pickedFile } from '@/kit/file-bytes';

/** The images on their way into each chat's composer. A message sent meanwhile waits for them. */
export const useAttaching = create<Record<string, Promise<void> | undefined>>(() => ({}));

/** A file that is refused does not keep the others out. */
export function attachFiles(chatId: string, files: File[]): void {
  const before = useAttaching.getState()[chatId];
  async function attachAll(): Promise<void> {
    await before;
    // One past the limit, so that the user is told of it.
    for (const file of files.slice(0, MAX_IMAGES + MAX_ATTACHMENTS + 1)) {
      await attempt(async () => {
        if (!file.type.startsWith('image/')) {
          const picked = await pickedFile(file);
          return withEncodings((chosen) =>
            invoke('attach_document', { chat_id: chatId, ...picked, encoding: chosen[picked.name] }),
          );
        }
        const bytes = new Uint8Array(await (await fitImage(file)).arrayBuffer());
        return invoke('attach_image', { chat_id: chatId, name: file.name || 'image', bytes });
      });
    }
  }
  const attaching = attachAll().finally(() => {
    if (useAttaching.getState()[chatId] === attaching) useAttaching.setState({ [chatId]: undefined });
  });
  useAttaching.setState({ [chatId]: attaching });
}

export async function unsentImageIds(chatId: string): Promise<string[]> {
  return (await db.images.where({ chatId, sent: 0 }).primaryKeys()).map(([, id]) => id);
}
