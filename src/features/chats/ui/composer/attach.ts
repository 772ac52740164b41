import { create } from 'zustand';
import { MAX_ATTACHMENTS } from '@/core/chat/attachment-records';
import {
  imageTooLarge,
  MAX_IMAGE_BYTES,
  MAX_IMAGE_EDGE,
  MAX_IMAGE_FILE_MB,
  MAX_IMAGES,
  mediaTypeOf,
  notAnImage,
} from '@/core/models/images';
import { attempt } from '@/kit/attempt';
import { db } from '@/kit/db';
import { invoke } from '@/kit/engine';
import { pickedFile } from '@/kit/file-bytes';

const JPEG_QUALITY = 0.88;

/** The images on their way into each chat's composer. A message sent meanwhile waits for them. */
export const useAttaching = create<Record<string, Promise<void> | undefined>>(() => ({}));

/** Drawn afresh even if it is small enough, which drops what a camera wrote into it, such as the place. */
async function scaled(file: File): Promise<Blob> {
  if (file.size > MAX_IMAGE_FILE_MB * 2 ** 20) throw imageTooLarge(file.name);
  const type = mediaTypeOf(new Uint8Array(await file.slice(0, 12).arrayBuffer()), file.name);
  const bitmap = await createImageBitmap(file).catch(() => Promise.reject(notAnImage(file.name)));
  const scale = Math.min(1, MAX_IMAGE_EDGE / Math.max(bitmap.width, bitmap.height));
  const canvas = new OffscreenCanvas(
    Math.ceil(bitmap.width * scale - 0.01) || 1,
    Math.ceil(bitmap.height * scale - 0.01) || 1,
  );
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  // Providers turn transparency black, and dark text with it.
  context.fillStyle = 'white';
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
  // PNG keeps a screenshot's text sharp.
  const png = type === 'image/jpeg' ? null : await canvas.convertToBlob();
  return png && png.size <= MAX_IMAGE_BYTES
    ? png
    : canvas.convertToBlob({ type: 'image/jpeg', quality: JPEG_QUALITY });
}

/** A file that is refused does not keep the others out. */
export function attachFiles(chatId: string, files: File[]): void {
  const before = useAttaching.getState()[chatId];
  async function attachAll(): Promise<void> {
    await before;
    // One past the limit, so that the user is told of it.
    for (const file of files.slice(0, MAX_IMAGES + MAX_ATTACHMENTS + 1)) {
      await attempt(async () => {
        if (!file.type.startsWith('image/'))
          return invoke('attach_document', { chat_id: chatId, ...(await pickedFile(file)) });
        const bytes = new Uint8Array(await (await scaled(file)).arrayBuffer());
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
