import { z } from 'zod';
import { DeskhandError, found } from '@/base/errors';
import { imageTooLarge, MAX_IMAGE_BYTES, MAX_IMAGES, mediaTypeOf } from '@/core/models/images';
import type { ImageRef } from '@/core/models/records';
import { chatInput } from '@/core/operations/inputs';
import { defineUserOperation } from '@/core/operations/operation';
import { atomically, type Db } from '@/store/db';

function assertCount(count: number): void {
  if (count > MAX_IMAGES)
    throw new DeskhandError('too_many_images', `A message can have ${MAX_IMAGES} images.`, {
      limit: MAX_IMAGES,
    });
}

/** Takes images out of the composer, for a message. */
export async function takeImages(db: Db, chatId: string, ids: string[]): Promise<ImageRef[]> {
  assertCount(ids.length);
  const taken: ImageRef[] = [];
  for (const id of ids) {
    const { name, mediaType } = found(await db.images.get([chatId, id]), 'image');
    await db.images.update([chatId, id], { sent: 1 });
    taken.push({ id, name, mediaType });
  }
  return taken;
}

const attachImage = defineUserOperation({
  name: 'attach_image',
  description: "Add an image to a chat's next message.",
  input: chatInput.extend({ name: z.string().min(1).max(300), bytes: z.instanceof(Uint8Array) }),
  risk: 'record',
  async run({ chat_id: chatId, name, bytes }, { db, newId }) {
    const mediaType = mediaTypeOf(bytes, name);
    if (bytes.length > MAX_IMAGE_BYTES) throw imageTooLarge(name);
    const data = (await import('@exodus/bytes/base64.js')).toBase64(bytes);
    const id = newId();
    await atomically(db, async () => {
      assertCount((await db.images.where({ chatId, sent: 0 }).count()) + 1);
      await db.images.add({ id, chatId, name, mediaType, data, sent: 0 });
    });
    return id;
  },
});

const removeImage = defineUserOperation({
  name: 'remove_image',
  description: 'Remove an image that has not been sent.',
  input: chatInput.extend({ id: z.string() }),
  risk: 'record',
  atomic: true,
  async run({ chat_id: chatId, id }, { db }) {
    if ((await db.images.get([chatId, id]))?.sent === 0) await db.images.delete([chatId, id]);
  },
});

export const imageOperations = [attachImage, removeImage] as const;
