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

/** For images that came along with a result. Those that the model cannot be shown are named in `unseen`. */
export async function showImages(
  context: Context,
  files: [name: string, bytes: Bytes][],
): Promise<{ images: ImageRef[]; unseen: string[] }> {
  const [images, unseen]: [ImageRef[], string[]] = [[], []];
  const sees = await seesImages(context);
  for (const [name, bytes] of files) {
    const image = await (sees ? showImage(context, name, bytes) : Promise.resolve(null)).catch(
      (error: unknown) => {
        if (error instanceof DeskhandError) return null;
        throw error;
      },
    );
    if (image) images.push(image);
    else unseen.push(name);
  }
  return { images, unseen };
}
