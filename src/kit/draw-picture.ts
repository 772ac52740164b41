import { toBase64 } from '@exodus/bytes/base64.js';
import type { Picture, PictureSource } from '@/core/documents/making/figures';

const SVG = 'image/svg+xml';
/** In pixels. A drawing gets this many along its longer edge, which is sharp in print. */
const DRAWING_EDGE = 2000;
const MAX_EDGE = 4000;

async function imageOf(source: PictureSource): Promise<Exclude<PictureSource, { mermaid: string }>> {
  if (!('mermaid' in source)) return source;
  const { svg, width, height } = await (await import('./mermaid')).drawMermaid(source.mermaid, 'light');
  return { bytes: new TextEncoder().encode(svg), mediaType: SVG, width, height };
}

/** It goes through an image element, in which an SVG can neither run nor load anything. */
export async function drawPicture(source: PictureSource): Promise<Picture> {
  const { bytes, mediaType, width, height } = await imageOf(source);
  const image = new Image();
  // Not `decode()`, which waits for a frame, and a tab in the background gets none.
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(new Error('the browser cannot draw it.'));
    image.src = `data:${mediaType};base64,${toBase64(bytes)}`;
  });
  const size =
    mediaType === SVG ? { width, height } : { width: image.naturalWidth, height: image.naturalHeight };
  const edge = Math.max(size.width, size.height);
  const scale = mediaType === SVG ? DRAWING_EDGE / edge : Math.min(1, MAX_EDGE / edge);
  const canvas = new OffscreenCanvas(Math.ceil(size.width * scale), Math.ceil(size.height * scale));
  const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
  // Dark ink on nothing could not be read on a dark slide.
  context.fillStyle = 'white';
  if (mediaType === SVG) context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  const isPhoto = mediaType === 'image/jpeg';
  const blob = await canvas.convertToBlob({ type: isPhoto ? mediaType : 'image/png', quality: 0.92 });
  return { bytes: new Uint8Array(await blob.arrayBuffer()), type: isPhoto ? 'jpg' : 'png', ...size };
}
