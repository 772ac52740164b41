import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { decodeText, encodeLike, isLossless } from '@/base/text';
import { defineOperation } from '@/core/operations/operation';
import { fileNamed } from './inputs';

const input = z
  .object({
    path: fileNamed('ipynb'),
    cell: z.int().min(1).describe('Its number, from 1. An inserted cell gets this number'),
    action: z.enum(['replace', 'insert', 'delete']).default('replace'),
    source: z.string().optional().describe('The whole text of the cell'),
    cell_type: z.enum(['code', 'markdown', 'raw']).optional(),
  })
  .refine(({ action, source }) => action === 'delete' || source !== undefined, '`source` is missing');

export const editNotebook = defineOperation({
  name: 'edit_notebook',
  description:
    'Replace, insert or delete a cell of a Jupyter notebook (ipynb). Inserting into a new path makes a notebook.',
  input,
  risk: 'edit',
  repeatable: true,
  reach: 'extra',
  async run(edit, context) {
    const workspace = await context.workspace();
    const path = workspace.resolve(edit.path);
    const name = workspace.show(path);
    workspace.assertWritable(path);
    // A number means another cell once the user has added one.
    await workspace.assertFresh(path);
    const original = await workspace.read(path);
    if (!original && edit.action !== 'insert')
      throw new DeskhandError('not_found', `${name} does not exist.`, { path: name });
    const before = original ?? new Uint8Array();
    const text = decodeText(before);
    const { changeCell, notANotebook } = await import('./notebook-cells');
    if (!(await isLossless(text, before))) throw notANotebook(name);
    const { json, told } = changeCell(text, { ...edit, path: name }, context.newId().slice(-8));
    await workspace.write(path, await encodeLike(json, before));
    return { text: told };
  },
});
