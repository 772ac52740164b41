import { toBase64 } from '@exodus/bytes/base64.js';
import type { Bytes } from '@/base/entries';
import { DeskhandError } from '@/base/errors';
import { readFacts } from '@/core/models/facts';
import { fitImage } from '@/core/models/fit-image';
import type { ImageRef } from '@/core/models/records';
import { hashOf } from '@/core/workspace/blobs';
import type { Context } from './operation';

/** Whether the calling model sees images, or may. `orIsTold` counts one for which another model reads them. */
export async function seesImages(
  { db, caller, settings }: Context,
  { orIsTold = false } = {},
): Promise<boolean> {
  if (caller.kind !== 'agent') return false;
  const model = (await db.chats.get(caller.chatId))?.model ?? settings.defaultModel;
  return (await readFacts(db, model)).vision !== false || (orIsTold && Boolean(settings.roleModels.vision));
}

/** Stores an image for a result's `images`. Its id comes from its bytes and name, so a call that runs again stores nothing new. */
export async function showImage({ db, caller }: Context, name: string, bytes: Bytes): Promise<ImageRef> {
  const fitted = await fitImage(new File([bytes], name));
  const data = new Uint8Array(await fitted.arrayBuffer());
  const image = {
    id: `${await hashOf(data)}:${name}`,
    name,
    mediaType: fitted.type as ImageRef['mediaType'],
  };
  await db.images.put({ ...image, chatId: caller.chatId ?? '', data: toBase64(data), sent: 1 });
  return image;
}

/**
 * For images that came along with a result, leaving out those that cannot be shown. With `forUser` they are kept
 * even for a model without vision, since the card has them from nowhere else.
 */
export async function showImages(
  context: Context,
  files: [name: string, bytes: Bytes][],
  { forUser = false } = {},
): Promise<ImageRef[]> {
  if (files.length === 0 || !(forUser ? context.caller.kind === 'agent' : await seesImages(context)))
    return [];
  const images: ImageRef[] = [];
  for (const [name, bytes] of files) {
    try {
      images.push(await showImage(context, name, bytes));
    } catch (error) {
      if (!(error instanceof DeskhandError)) throw error;
    }
  }
  return images;
}
