import { z } from 'zod';
import { fenced } from '@/base/markdown/fenced';
import { htmlToMarkdown } from './html';
import { escapeText, marker } from './inline';

const joined = (value: unknown): string =>
  Array.isArray(value) ? value.join('') : typeof value === 'string' ? value : JSON.stringify(value);
const text = z.union([z.string(), z.array(z.string())]).transform(joined);

const output = z.object({
  text: text.optional(),
  data: z.record(z.string(), z.unknown()).default({}),
  ename: z.string().optional(),
  evalue: z.string().optional(),
  traceback: z.array(z.string()).default([]),
});

const notebook = z.object({
  metadata: z.object({ language_info: z.object({ name: z.string() }).optional() }).catch({}),
  cells: z.array(z.object({ cell_type: z.string(), source: text, outputs: z.array(output).default([]) })),
});

/** As a terminal leaves it: without colours, and with only the last state of a line that was redrawn. */
function printed(raw: string): string {
  const plain = raw.replace(/\p{Cc}\[[\d;?]*[a-z]/giu, '').replace(/\r+(?=\n|$)/g, '');
  return fenced(
    plain
      .split('\n')
      .map((line) => line.slice(line.lastIndexOf('\r') + 1))
      .join('\n')
      .trimEnd(),
  );
}

function outputOf({ text: stream, data, ename, evalue = '', traceback }: z.output<typeof output>): string {
  if (stream !== undefined) return printed(stream);
  if (ename !== undefined) return printed(traceback.join('\n') || `${ename}: ${evalue}`);
  const as = (type: string): string => (type in data ? joined(data[type]) : '');
  const types = Object.keys(data);
  if (types.some((type) => type.startsWith('image/'))) return marker('Image', escapeText(as('text/plain')));
  const rich = as('text/markdown') || as('text/latex') || htmlToMarkdown(as('text/html')).trim();
  if (rich) return rich;
  if (as('application/json')) return fenced(JSON.stringify(data['application/json']), 'json');
  const unread = types
    .filter((type) => type !== 'text/plain')
    .map((type) => marker('Interactive output', type));
  return [as('text/plain') && printed(as('text/plain')), ...unread].filter(Boolean).join('\n\n');
}

/** Cells are numbered from 1, as `edit_notebook` takes them. */
export function notebookToMarkdown(source: string): string {
  const parsed = notebook.safeParse(JSON.parse(source));
  if (!parsed.success) throw new Error('it is no notebook of format 4. raw=true reads it as text.');
  const { cells, metadata } = parsed.data;
  return cells
    .flatMap(({ cell_type: type, source: content, outputs }, index) => [
      `## Cell ${index + 1}: ${type}`,
      type === 'markdown'
        ? content.replace(/(data:[\w/+.-]+;base64,)[\w+/=]{100,}/g, '$1…')
        : fenced(content, type === 'code' ? (metadata.language_info?.name ?? '') : ''),
      ...(outputs.length > 0 ? ['Output:', ...outputs.map(outputOf)] : []),
    ])
    .filter(Boolean)
    .join('\n\n');
}
