import { z } from 'zod';
import type { Bytes } from '@/base/entries';
import { DeskhandError, toFailure } from '@/base/errors';
import { defineOperation, defineUserOperation, type Context, type Result } from '@/core/operations/operation';
import { deckInput, fileNamed, printable, sheetsInput } from './inputs';
import { editNotebook } from './notebook';

async function save(context: Context, given: string, make: () => Promise<Bytes>): Promise<Result> {
  const workspace = await context.workspace();
  const path = workspace.resolve(given);
  workspace.assertWritable(path);
  const existed = await workspace.stat(path);
  await workspace.write(path, await make());
  return { text: `${existed ? 'Replaced' : 'Created'} ${workspace.show(path)}.` };
}

const MAKER = { risk: 'edit', repeatable: true, reach: 'extra' } as const;

const createDocx = defineOperation({
  ...MAKER,
  name: 'create_docx',
  description: 'Make a Word document (DOCX) from Markdown.',
  input: z.object({ path: fileNamed('docx'), markdown: z.string().min(1).max(1_000_000) }),
  run: ({ path, markdown }, context) =>
    save(context, path, async () =>
      (await import('@/core/documents/markdown-docx')).markdownToDocx(printable(markdown)),
    ),
});

const createXlsx = defineOperation({
  ...MAKER,
  name: 'create_xlsx',
  description: 'Make an Excel spreadsheet (XLSX) from rows.',
  input: z.object({ path: fileNamed('xlsx'), sheets: sheetsInput }),
  run: ({ path, sheets }, context) =>
    save(context, path, async () => (await import('./spreadsheet')).makeSpreadsheet(sheets)),
});

const createPptx = defineOperation({
  ...MAKER,
  name: 'create_pptx',
  description: 'Make a PowerPoint presentation (PPTX), a deck of slides, from an outline and a theme.',
  input: z.object({ path: fileNamed('pptx'), ...deckInput.shape }),
  run: ({ path, ...deck }, context) =>
    save(context, path, async () => (await import('./slides')).makeSlides(deck)),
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

export const documentOperations = [
  previewDocument,
  createDocx,
  createXlsx,
  createPptx,
  editNotebook,
] as const;
