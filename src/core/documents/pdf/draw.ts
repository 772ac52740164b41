import type { Bytes } from '@/base/entries';
import type { DocumentFile, DrawnPages } from '@/core/documents/formats';
import { MAX_IMAGE_EDGE } from '@/core/models/images';
import { withPdf, type PdfPage } from './open';

interface Surface {
  canvas: OffscreenCanvas;
  context: OffscreenCanvasRenderingContext2D | null;
}

/** The library's own makes its canvases and filters in a document, and a worker has none. */
class CanvasFactory {
  create(width: number, height: number): Surface {
    const canvas = new OffscreenCanvas(width, height);
    return { canvas, context: canvas.getContext('2d', { willReadFrequently: true }) };
  }

  getNoAlphaContext(canvas: OffscreenCanvas): Surface['context'] {
    return canvas.getContext('2d', { alpha: false, willReadFrequently: true });
  }

  reset({ canvas }: Surface, width: number, height: number): void {
    Object.assign(canvas, { width, height });
  }

  destroy(surface: Surface): void {
    this.reset(surface, 0, 0);
  }
}

function FilterFactory(): object {
  return new Proxy({}, { get: () => () => 'none' });
}

async function drawPage(page: PdfPage): Promise<Bytes> {
  const { width, height } = page.getViewport({ scale: 1 });
  const viewport = page.getViewport({ scale: MAX_IMAGE_EDGE / Math.max(width, height) });
  const canvas = new OffscreenCanvas(Math.ceil(viewport.width), Math.ceil(viewport.height));
  await page.render({ canvas: canvas as unknown as HTMLCanvasElement, viewport }).promise;
  page.cleanup();
  return new Uint8Array(
    await (await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.9 })).arrayBuffer(),
  );
}

/** The given pages as they look. Numbers past the last page are left out. */
export function drawPdf(file: DocumentFile, numbers: number[]): Promise<DrawnPages> {
  // The library draws in steps of animation frames, which a tab in the background does not get.
  Object.assign(globalThis, {
    window: {
      requestAnimationFrame: (step: () => void) => setTimeout(step),
      cancelAnimationFrame: (id: number) => clearTimeout(id),
    },
  });
  const ownerDocument = { fonts: (self as unknown as Document).fonts } as HTMLDocument;
  return withPdf(file, { CanvasFactory, FilterFactory, ownerDocument }, async (pdf) => {
    const images: Bytes[] = [];
    for (const number of numbers)
      if (number <= pdf.numPages) images.push(await drawPage(await pdf.getPage(number)));
    return { count: pdf.numPages, images };
  });
}
