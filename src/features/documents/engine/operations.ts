import { z } from 'zod';
import type { Bytes } from '@/base/entries';
import { DeskhandError, toFailure } from '@/base/errors';
import type { Pictures } from '@/core/documents/making/figures';
import { defineOperation, defineUserOperation, type Context, type Result } from '@/core/operations/operation';
import { deckInput, fileNamed, sheetsInput } from './inputs';
import { editNotebook } from './notebook';

type Make = (pictures: Pictures) => Promise<{ bytes: Bytes; remarks?: string[] }>;

async function save(context: Context<'documents'>, given: string, make: Make): Promise<Result> {
  const workspace = await context.workspace();
  const path = workspace.resolve(given);
  workspace.assertWritable(path);
  const existed = await workspace.stat(path);
  const { picturesFor } = await import('./pictures');
  const { bytes, remarks = [] } = await make(picturesFor(workspace, path, context.drawPicture));
  await workspace.write(path, bytes);
  return { text: [`${existed ? 'Replaced' : 'Created'} ${workspace.show(path)}.`, ...remarks].join(' ') };
}

const MAKER = { risk: 'edit', repeatable: true, reach: 'extra', needs: ['documents'] } as const;

const createDocx = defineOperation({
  ...MAKER,
  name: 'create_docx',
  description:
    'Make a Word document (DOCX), such as a report, from Markdown. It takes ![alt](picture.png "Caption") from the folder, TeX formulas, mermaid blocks, and chart blocks of JSON: {"type":"column|bar|line|area|pie|scatter","title":"…","rows":[["Region","Sales"],["East",120]]}.',
  input: z.object({ path: fileNamed('docx'), markdown: z.string().min(1).max(1_000_000) }),
  run: ({ path, markdown }, context) =>
    save(context, path, async (pictures) => ({
      bytes: await (await import('@/core/documents/making/docx')).markdownToDocx(markdown, pictures),
    })),
});

const createXlsx = defineOperation({
  ...MAKER,
  name: 'create_xlsx',
  description: 'Make an Excel spreadsheet (XLSX) from rows, with charts.',
  input: z.object({ path: fileNamed('xlsx'), sheets: sheetsInput }),
  run: ({ path, sheets }, context) =>
    save(context, path, async () => (await import('./spreadsheet')).makeSpreadsheet(sheets)),
});

const createPptx = defineOperation({
  ...MAKER,
  name: 'create_pptx',
  description:
    'Make a PowerPoint presentation (PPTX), a deck of slides, from an outline, with tables, charts, pictures and diagrams.',
  input: z.object({ path: fileNamed('pptx'), ...deckInput.shape }),
  run: ({ path, ...deck }, context) =>
    save(context, path, async (pictures) => (await import('./slides')).makeSlides(deck, pictures)),
});

const previewDocument = defineUserOperation({
  name: 'preview_document',
  description: "A file's bytes, with its text as Markdown or the reason why it has none.",
  input: z.object({ path: z.string().min(1) }),
  risk: 'read',
  needs: ['documents'],
  async run({ path }, { workspace, readDocument, signal }) {
    const files = await workspace();
    const bytes = await files.read(files.resolve(path));
    if (!bytes) throw new DeskhandError('not_found', `${path} is not a file.`, { path });
    return readDocument({ name: path, bytes }, signal).then(
      (text) => ({ bytes, text }),
      (error: unknown) => ({ bytes, failure: toFailure(error) }),
    );
  },
});

const fileInput = z.object({ name: z.string().min(1), bytes: z.instanceof(Uint8Array) });

const readDocumentBytes = defineUserOperation({
  name: 'read_document',
  description: "A document's text as Markdown. It calls no model.",
  input: fileInput,
  risk: 'read',
  needs: ['documents'],
  run: (file, { readDocument, signal }) => readDocument(file, signal),
});

const drawPdfPages = defineUserOperation({
  name: 'draw_pdf_pages',
  description: 'Pictures of some pages of a PDF.',
  input: fileInput.extend({ pages: z.array(z.int().min(1)).max(30) }),
  risk: 'read',
  needs: ['documents'],
  run: ({ pages, ...file }, { drawPages, signal }) => drawPages(file, pages, signal),
});

export const documentOperations = [
  previewDocument,
  readDocumentBytes,
  drawPdfPages,
  createDocx,
  createXlsx,
  createPptx,
  editNotebook,
] as const;
