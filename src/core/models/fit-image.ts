import {
  imageTooLarge,
  MAX_IMAGE_BYTES,
  MAX_IMAGE_EDGE,
  MAX_IMAGE_FILE_MB,
  mediaTypeOf,
  notAnImage,
} from './images';

const JPEG_QUALITY = 0.88;

/**
 * The image as every provider takes it. It is drawn afresh even if it is small enough, which proves that it is whole
 * and drops what a camera wrote into it, such as the place.
 */
export async function fitImage(file: File): Promise<Blob> {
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
