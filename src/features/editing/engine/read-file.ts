import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { Lines } from '@/base/lines';
import { clip, isBinary, linesOf } from '@/base/text';
import { noticesForEditing, readingOf, type Reader } from '@/core/documents/reading';
import { imageTypeIn } from '@/core/models/images';
import { defineOperation, type Result } from '@/core/operations/operation';
import { fitLines, NOTICE_ROOM, numbered } from './fit-lines';
import { encodingInput, notText, pathInput, readExisting } from './targets';

const DEFAULT_LINES = 2000;

const input = z.object({
  path: pathInput,
  offset: z.int().min(0).optional().describe('First line, from 1'),
  limit: z.int().min(1).optional().describe('Number of lines'),
  line_numbers: z.boolean().optional(),
  encoding: encodingInput,
  raw: z.boolean().optional().describe('Source of HTML or CSV, for editing'),
});

async function readLines(request: z.output<typeof input>, context: Reader): Promise<Result> {
  const workspace = await context.workspace();
  const { encoding } = request;
  const path = workspace.resolve(request.path);
  const shown = workspace.show(path);
  const original = path === '/' ? null : await workspace.readTrue(path);
  if (!original) await workspace.seen.markAbsent(await workspace.spell(path));
  const bytes = await (original ? workspace.cover(path, original) : readExisting(workspace, path));
  if (imageTypeIn(bytes)) {
    await workspace.markSeen(path, original ?? bytes);
    return (await import('./read-image')).readImage(context, shown, bytes);
  }
  const reading = await readingOf({ name: shown, bytes, encoding }, context, { raw: request.raw });
  const { text } = reading;
  const aboutText = noticesForEditing(shown, reading);
  const outputLimit = context.settings.outputLimit - aboutText.join('[]\n').length;
  if (isBinary(text)) throw notText(shown);
  const all = new Lines(text);
  const from = Math.max(request.offset ?? 1, 1);
  if (from > Math.max(all.count, 1)) {
    throw new DeskhandError('past_end', `${shown} has only ${all.count} lines.`, {
      path: shown,
      lines: all.count,
    });
  }
  await workspace.markSeen(path, original ?? bytes);

  const wanted = linesOf(all.slice(from - 1, from - 1 + (request.limit ?? DEFAULT_LINES)));
  const lines = fitLines(request.line_numbers ? numbered(wanted, from) : wanted, outputLimit);
  const notices: string[] = [];
  if (lines.length === 0 && wanted[0] !== undefined) {
    lines.push(clip(wanted[0], outputLimit - NOTICE_ROOM));
    notices.push(
      `Line ${from} has ${wanted[0].length} characters and was cut. search_files shows the text around a match.`,
    );
  }
  const to = from - 1 + lines.length;
  if (to < all.count) notices.push(`Lines ${from}-${to} of ${all.count}. Read on with offset=${to + 1}.`);
  const truncated = notices.length > 0;
  if (all.count === 0) notices.push('The file is empty.');
  notices.push(...aboutText);
  return {
    text: [...lines, ...notices.map((notice) => `[${notice}]`)].join('\n'),
    card: { kind: 'read', path: shown, from, to, total: all.count },
    truncated,
  };
}

export const readFile = defineOperation({
  name: 'read_file',
  description: 'Read a text file or an image, or PDF, Office, CSV, HTML or ipynb as Markdown.',
  input,
  risk: 'read',
  repeatable: true,
  reach: 'core',
  needs: ['documents', 'models'],
  run: readLines,
});
