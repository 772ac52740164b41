import { fromBase64 } from '@exodus/bytes/base64.js';
import { getDocumentProxy, registerImageDecoders } from 'unpdf';
import { encrypted, type DocumentFile } from '@/core/documents/formats';

export type Pdf = Awaited<ReturnType<typeof getDocumentProxy>>;
export type PdfPage = Awaited<ReturnType<Pdf['getPage']>>;

/** Many Chinese, Japanese and Korean PDFs only name their encoding, and need these tables to give any text. No system has the two fonts. */
const BUNDLED = import.meta.glob<string>(
  [
    '/node_modules/pdfjs-dist/cmaps/{Adobe-{GB1,CNS1,Japan1,Korea1}-UCS2,{GB-EUC,GBK-EUC,GBKp-EUC,GBpc-EUC,GBK2K,ETen-B5,ETenms-B5,B5pc,90ms-RKSJ,KSCms-UHC,Uni{GB,CNS,JIS,KS}-{UCS2,UTF16}}-{H,V}}.bcmap',
    '/node_modules/pdfjs-dist/standard_fonts/Foxit{Symbol,Dingbats}.pfb',
  ],
  { query: '?url&inline', import: 'default', exhaustive: true },
);

/** Opens a PDF for as long as `work` takes. `missingMaps` fills with the font encodings that could not be read. */
export async function withPdf<Value>(
  { name, bytes }: DocumentFile,
  options: Parameters<typeof getDocumentProxy>[1],
  work: (pdf: Pdf, missingMaps: Set<string>) => Promise<Value>,
): Promise<Value> {
  const missingMaps = new Set<string>();
  class BinaryDataFactory {
    async fetch({ kind, filename }: { kind: string; filename: string }): Promise<Uint8Array> {
      const load = Object.entries(BUNDLED).find(([path]) => path.endsWith(`/${filename}`))?.[1];
      if (load) return fromBase64((await load()).replace(/^.*,/, ''));
      if (kind === 'cMapUrl') missingMaps.add(filename.replace('.bcmap', ''));
      throw new Error(`${filename} is not bundled.`);
    }
  }
  registerImageDecoders();
  const pdf = await getDocumentProxy(bytes.slice(), {
    BinaryDataFactory,
    useWorkerFetch: false,
    cMapPacked: true,
    verbosity: 0,
    ...options,
  }).catch((error: Error) => Promise.reject(error.name === 'PasswordException' ? encrypted(name) : error));
  try {
    return await work(pdf, missingMaps);
  } finally {
    await pdf.loadingTask.destroy();
  }
}
