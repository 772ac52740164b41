import { z } from 'zod';
import type { Bytes } from '@/base/entries';
import { decodeText, encodeLike, isBinary, isLossless } from '@/base/text';
import { defineOperation } from '@/core/operations/operation';
import type { Workspace } from '@/core/workspace/workspace';
import { fitLines } from './fit-lines';
import { applyPatches, lineEndingNear, withLineEnding } from './patch';
import { encodingInput, notText, pathInput, readTrueExisting, wrongEncoding } from './targets';

interface Edit {
  path: string;
  /** The true bytes. Null for a new file. */
  original: Bytes | null;
  encoding?: string;
  change: (text: string) => string;
}

/** The changed file, with its encoding and byte-order mark. Null if nothing changed. */
async function rewritten(
  workspace: Workspace,
  { path, original, encoding, change }: Edit,
): Promise<Bytes | null> {
  const before = original ? await workspace.cover(path, original) : new Uint8Array();
  const text = decodeText(before, encoding);
  if (isBinary(text)) throw notText(workspace.show(path));
  if (!(await isLossless(text, before, encoding))) throw wrongEncoding(workspace.show(path), encoding);
  const changed = change(text);
  return original && changed === text ? null : encodeLike(changed, before, encoding);
}

/** Rewrites a file's text. False if nothing changed. */
async function edit(workspace: Workspace, request: Edit): Promise<boolean> {
  const { path, original, encoding } = request;
  // Before the text is looked at: a patch that fails on a file which has changed should say that it has.
  await workspace.assertFresh(path, original);
  // In a function of its own, so that both texts of a large file can be freed before it is written.
  const bytes = await rewritten(workspace, request);
  if (bytes) await workspace.write(path, bytes, { encoding });
  return bytes !== null;
}

const UNCHANGED = { text: 'The file already has this content, so nothing changed.' };

export const writeFile = defineOperation({
  name: 'write_file',
  description: 'Create a file, or replace or append to its content. Missing directories are created.',
  input: z.object({ path: pathInput, content: z.string(), append: z.boolean().optional() }),
  risk: 'edit',
  repeatable: true,
  reach: 'core',
  async run({ content, append, ...request }, context) {
    const workspace = await context.workspace();
    const path = workspace.resolve(request.path);
    workspace.assertWritable(path);
    const original = await workspace.readTrue(path);
    const change = (text: string): string => {
      // The model never sees line endings, so the file keeps its own.
      const ending = lineEndingNear(text, append ? text.length : 0);
      return (
        (append ? text : '') + (ending && !content.includes('\r') ? withLineEnding(content, ending) : content)
      );
    };
    if (!(await edit(workspace, { path, original, change }))) return UNCHANGED;
    return {
      text: `${original ? (append ? 'Appended to' : 'Replaced') : 'Created'} ${workspace.show(path)}.`,
    };
  },
});

const MAX_EDITS = 100;

const editInput = z.object({
  old_text: z.string().min(1),
  new_text: z.string(),
  replace_all: z.boolean().optional(),
});

const patchInput = z
  .object({
    path: pathInput,
    old_text: z.string().optional(),
    new_text: z.string().optional(),
    replace_all: z.boolean().optional(),
    edits: z.array(editInput).max(MAX_EDITS).optional().describe('Several, in order, all or none'),
    encoding: encodingInput,
  })
  .refine(
    // A model that fills in every field sends empty texts beside `edits`.
    ({ old_text: oldText, new_text: newText, edits }) =>
      oldText ? newText !== undefined : !newText && Boolean(edits?.length),
    'Give old_text, which cannot be empty, and new_text. Or give edits',
  );

export const patchFile = defineOperation({
  name: 'patch_file',
  description: 'Replace exact text in a file. old_text must match one place, unless replace_all is set.',
  input: patchInput,
  risk: 'edit',
  repeatable: true,
  reach: 'core',
  async run(request, context) {
    const workspace = await context.workspace();
    const path = workspace.resolve(request.path);
    workspace.assertWritable(path);
    const patches = [request, ...(request.edits ?? [])].flatMap(
      ({ old_text: oldText, new_text: newText = '', replace_all: replaceAll = false }) =>
        oldText ? [{ oldText, newText, replaceAll }] : [],
    );
    const { changedLines } = await import('./changed-lines');
    let report = '';
    const change = (before: string): string => {
      const { text, count } = applyPatches(before, patches);
      const places = count > 1 ? ` in ${count} places` : '';
      const lines = [`Edited ${workspace.show(path)}${places}.`, ...changedLines(before, text)];
      report = fitLines(lines, context.settings.outputLimit).join('\n');
      return text;
    };
    const original = await readTrueExisting(workspace, path);
    if (!(await edit(workspace, { path, original, encoding: request.encoding, change }))) return UNCHANGED;
    return { text: report };
  },
});
