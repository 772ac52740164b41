import { DeskhandError } from '@/base/errors';
import type { ImageRef } from './records';

export const MAX_IMAGES = 8;
/** Of the file that the user gives. */
export const MAX_IMAGE_FILE_MB = 20;
/** Of what is sent. As base64 it stays under the 5 MB that the strictest provider takes. */
export const MAX_IMAGE_BYTES = 3_500_000;
/** Providers scale down anything larger, so sending more gains nothing. */
export const MAX_IMAGE_EDGE = 1568;

const SIGNATURES: [ImageRef['mediaType'], RegExp][] = [
  ['image/png', /^\x89PNG\r\n/],
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/gif', /^GIF8[79]a/],
  ['image/webp', /^RIFF[^]{4}WEBP/],
];

export function notAnImage(name: string): DeskhandError {
  return new DeskhandError('not_an_image', `${name} is not a PNG, JPEG, GIF or WebP image.`, { name });
}

export function imageTooLarge(name: string): DeskhandError {
  return new DeskhandError('image_too_large', `${name} is too large.`, { name, limit: MAX_IMAGE_FILE_MB });
}

/** By the first bytes. A file's name and stated type are often wrong, and providers check. */
export function imageTypeIn(bytes: Uint8Array): ImageRef['mediaType'] | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
}

export function mediaTypeOf(bytes: Uint8Array, name: string): ImageRef['mediaType'] {
  const type = imageTypeIn(bytes);
  if (!type) throw notAnImage(name);
  return type;
}
