import { applyEdits, modify, type JSONPath } from 'jsonc-parser';
import { z } from 'zod';
import { DeskhandError } from '@/base/errors';
import { parseArguments } from '@/core/operations/call-request';

export interface CellEdit {
  path: string;
  cell: number;
  action: 'replace' | 'insert' | 'delete';
  source?: string;
  cell_type?: string;
}

const EMPTY = `${JSON.stringify({ cells: [], metadata: {}, nbformat: 4, nbformat_minor: 5 }, null, 1)}\n`;

const notebookShape = z.object({
  nbformat_minor: z.number().default(0),
  cells: z.array(z.object({ cell_type: z.string(), outputs: z.array(z.unknown()).default([]) })),
});

export function notANotebook(name: string): DeskhandError {
  const cause = 'it is no notebook of format 4';
  return new DeskhandError('document_damaged', `${name} was left as it is: ${cause}.`, { name, cause });
}

/** Only the cell's own lines change, so that the diff is small and numbers elsewhere keep their spelling. */
export function changeCell(text: string, edit: CellEdit, newId: string): { json: string; told: string } {
  let json = text.trim() ? text : EMPTY;
  const { data: notebook } = notebookShape.safeParse(parseArguments(json));
  const { path, cell: number, action } = edit;
  if (!notebook) throw notANotebook(path);
  const { cells } = notebook;
  if (number > cells.length + (action === 'insert' ? 1 : 0)) {
    const cause = `${path} has ${cells.length} cells`;
    throw new DeskhandError('bad_input', `${cause}, so there is no place ${number}.`, { cause });
  }
  const indent = /^[ \t]+/m.exec(json)?.[0] ?? ' ';
  const formattingOptions = {
    insertSpaces: indent[0] === ' ',
    tabSize: indent.length,
    eol: json.includes('\r\n') ? '\r\n' : '\n',
  };
  function set(within: JSONPath, value: unknown): void {
    const options = { formattingOptions, isArrayInsertion: action === 'insert' };
    json = applyEdits(json, modify(json, ['cells', number - 1, ...within], value, options));
  }
  const source = edit.source?.replace(/\r\n?/g, '\n').match(/[^\n]*\n|[^\n]+/g) ?? [];
  const old = cells[number - 1];
  if (action === 'delete') {
    set([], undefined);
    return { json, told: `Deleted cell ${number} of ${path}. Later cells have moved up by one.` };
  }
  if (action === 'insert' || !old) {
    const type = edit.cell_type ?? 'code';
    const ifCode = <Value>(value: Value): Value | undefined => (type === 'code' ? value : undefined);
    // In the order that Jupyter writes them. Ids came with format 4.5, and are an error before it.
    const id = notebook.nbformat_minor >= 5 ? newId : undefined;
    set([], {
      cell_type: type,
      execution_count: ifCode(null),
      id,
      metadata: {},
      outputs: ifCode([]),
      source,
    });
    return {
      json,
      told: `Inserted cell ${number} into ${path}.${old ? ' Later cells have moved down by one.' : ''}`,
    };
  }
  const type = edit.cell_type ?? old.cell_type;
  set(['cell_type'], type);
  set(['source'], source);
  // Outputs of the old code would pass for those of the new.
  set(['outputs'], type === 'code' ? [] : undefined);
  set(['execution_count'], type === 'code' ? null : undefined);
  if (type === 'code') set(['attachments'], undefined);
  return {
    json,
    told: `Replaced cell ${number} of ${path}.${old.outputs.length > 0 ? ' Its outputs were cleared.' : ''}`,
  };
}
