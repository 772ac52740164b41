import { z } from 'zod';
import { decodeText, isBinary, linesOf } from '@/base/text';
import { defineOperation } from '@/core/operations/operation';
import { MAX_FILE_BYTES } from '@/core/workspace/disk/disk';
import { pathInput, readExisting, statExisting } from './targets';

const LINE_ENDINGS = { CRLF: /\r\n/, LF: /(?<!\r)\n/, CR: /\r(?!\n)/ };

function textFacts(text: string): string[] {
  if (isBinary(text)) return ['Content: binary'];
  const endings = Object.entries(LINE_ENDINGS).flatMap(([name, pattern]) =>
    pattern.test(text) ? [name] : [],
  );
  return [`Lines: ${linesOf(text).length}`, `Line endings: ${endings.join(', ') || 'none'}`];
}

export const fileInfo = defineOperation({
  name: 'file_info',
  description:
    'Get the metadata of a file or directory: kind, size, date modified, line count and line endings.',
  input: z.object({ path: pathInput }),
  risk: 'read',
  repeatable: true,
  reach: 'extra',
  async run(request, context) {
    const workspace = await context.workspace();
    const path = workspace.resolve(request.path);
    const stat = await statExisting(workspace, path);
    const facts = [`Path: ${workspace.show(path)}`, `Kind: ${stat.kind}`];
    if (stat.kind === 'directory') facts.push(`Entries: ${(await workspace.list(path))?.length ?? 0}`);
    else {
      const modified =
        stat.modifiedAt === undefined ? 'in the draft' : new Date(stat.modifiedAt).toISOString();
      facts.push(`Size: ${stat.size} bytes`, `Modified: ${modified}`);
      if (stat.size <= MAX_FILE_BYTES)
        facts.push(...textFacts(decodeText(await readExisting(workspace, path))));
    }
    return { text: facts.join('\n') };
  },
});
