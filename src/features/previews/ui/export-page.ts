import { z } from 'zod';
import type { Bytes } from '@/base/entries';
import type { Visit } from '@/features/previews/visit';
import { download } from '@/kit/download';
import { invoke } from '@/kit/engine';

const side = z.int().min(0).max(30_000);
const pixels = z.object({
  left: side,
  top: side,
  width: side,
  height: side,
  data: z.instanceof(Uint8ClampedArray),
});
const layered = z.object({
  whole: pixels,
  layers: z.array(pixels.extend({ name: z.string().max(200) })).max(100),
});

async function psdOf({ page }: Visit, library: Blob): Promise<Bytes> {
  const { whole, layers } = layered.parse(await page.layers(library));
  const { writePsd } = await import('ag-psd');
  const children = layers.map(({ name, left, top, ...imageData }) => ({ name, left, top, imageData }));
  return new Uint8Array(writePsd({ width: whole.width, height: whole.height, imageData: whole, children }));
}

/** The page as it is shown now, at its present width and in its whole height. */
export async function exportPage(visit: Visit, format: 'png' | 'psd'): Promise<void> {
  const library = await invoke('load_preview_script', { name: 'picture' });
  const bytes = format === 'psd' ? await psdOf(visit, library) : await visit.page.picture(library);
  const name = /([^/.]*)(\.\w+)?\/?$/.exec(decodeURIComponent(new URL(visit.state.url ?? '').pathname))?.[1];
  download(new File([bytes], `${name || 'index'}.${format}`));
}
