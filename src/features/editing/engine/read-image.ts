import type { Bytes } from '@/base/entries';
import type { Context, Result } from '@/core/operations/operation';
import { seesImages, showImage } from '@/core/operations/show-image';
import { notText } from './targets';

export async function readImage(context: Context, path: string, bytes: Bytes): Promise<Result> {
  if (context.caller.kind !== 'agent') throw notText(path);
  if (!(await seesImages(context, { orIsTold: true })))
    return { text: `${path} is an image of ${bytes.length} bytes, and you cannot see images.` };
  return { text: `${path} is an image. It follows.`, images: [await showImage(context, path, bytes)] };
}
