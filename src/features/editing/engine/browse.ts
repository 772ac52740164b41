import { z } from 'zod';
import { defineOperation, defineUserOperation } from '@/core/operations/operation';
import { listVisible } from '@/core/workspace/search/walk';
import { hiddenNotice } from '@/core/workspace/veil/hidden';
import type { Workspace } from '@/core/workspace/workspace';
import { fitLines } from './fit-lines';
import { matchTexts } from './match-lines';
import { statExisting } from './targets';

const MAX_MATCHES = 200;
const MAX_NAMED = 10;
const MAX_CONTEXT = 200;

const optionalPath = z.string().optional();
const globInput = z.string().max(500).optional();

/** With no path and no working folder, every granted folder is meant. */
function rootOf(workspace: Workspace, path = ''): string {
  const everywhere =
    workspace.workingDirectory === null && workspace.mounts.some(({ disk }) => !disk) && /^\.?$/.test(path);
  return everywhere ? '/' : workspace.resolve(path || '.');
}

function someOf(names: string[]): string {
  return (
    names.slice(0, MAX_NAMED).join(', ') +
    (names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : '')
  );
}

export const listDirectory = defineOperation({
  name: 'list_directory',
  description: 'List a directory. With glob, find matching files at any depth. Honours .gitignore.',
  input: z.object({ path: optionalPath, glob: globInput.describe('e.g. **/*.ts') }),
  risk: 'read',
  needs: ['search'],
  repeatable: true,
  reach: 'core',
  async run({ path, glob }, context) {
    const workspace = await context.workspace();
    const root = rootOf(workspace, path);
    const { kind } = await statExisting(workspace, root);
    const notices: string[] = [];
    let names: string[];
    if (glob || kind === 'file') {
      const files = await context.searcher.findFiles(
        workspace.chatId,
        { root, glob, withHidden: true },
        context.signal,
      );
      names = files.filter((file) => !workspace.isSecret(file)).map((file) => workspace.show(file));
      notices.push(...hiddenNotice(files.length - names.length));
    } else {
      const { entries, ignored } = await listVisible(workspace, root);
      names = entries.map(
        (entry) => `${root === '/' ? '/' : ''}${entry.name}${entry.kind === 'directory' ? '/' : ''}`,
      );
      if (ignored.length > 0) notices.push(`${ignored.length} more left out by .gitignore.`);
      notices.push(...hiddenNotice(await workspace.countHidden(root)));
    }
    const lines = fitLines(names, context.settings.outputLimit);
    const truncated = lines.length < names.length;
    if (truncated) notices.push(`The first ${lines.length} of ${names.length}. Narrow it with path or glob.`);
    if (names.length === 0) notices.push('Nothing found.');
    return {
      text: [...lines, ...notices.map((notice) => `[${notice}]`)].join('\n'),
      card: { kind: 'listing', path: workspace.show(root), count: names.length },
      truncated,
    };
  },
});

export const searchFiles = defineOperation({
  name: 'search_files',
  description: 'Search file contents, line by line, with a regular expression. Honours .gitignore.',
  input: z.object({
    pattern: z.string().min(1).max(2000),
    path: optionalPath,
    glob: globInput.describe('Only these files, e.g. *.ts'),
    ignore_case: z.boolean().optional(),
    context: z.int().min(0).max(MAX_CONTEXT).optional().describe('Lines around a match'),
    files_only: z.boolean().optional(),
  }),
  risk: 'read',
  needs: ['search'],
  repeatable: true,
  reach: 'core',
  async run(
    { pattern, path, glob, ignore_case: ignoreCase = false, context: around, files_only: filesOnly },
    context,
  ) {
    const workspace = await context.workspace();
    const root = rootOf(workspace, path);
    await statExisting(workspace, root);
    const wanted = filesOnly ? { limit: 0, withPaths: true } : { limit: MAX_MATCHES, context: around };
    const query = { root, glob, pattern, ignoreCase, ...wanted, callId: context.callId };
    const { matches, total, files, paths, skipped, hidden, notUtf8, documents } =
      await context.searcher.findText(workspace.chatId, query, context.signal);

    const notices = total === 0 ? ['[No matches.]'] : [];
    if (skipped.length > 0) {
      notices.push(
        `[Too large or unreadable, so not searched: ${someOf(skipped.map((file) => workspace.show(file)))}]`,
      );
    }
    for (const [missed, cause] of [
      [notUtf8, 'Not UTF-8, so only ASCII text was searched'],
      [documents, 'Documents, whose text only read_file gives, were not searched'],
    ] as const) {
      if (missed.length > 0)
        notices.push(`[${cause} (${missed.length}): ${someOf(missed.map((file) => workspace.show(file)))}]`);
    }
    notices.push(...hiddenNotice(hidden).map((notice) => `[${notice}]`));
    const show = (file: string): string => workspace.show(file);
    const lines = fitLines(
      filesOnly ? paths.map(show) : matchTexts(matches, show),
      context.settings.outputLimit - notices.join('\n').length,
    );
    const truncated = lines.length < (filesOnly ? files : total);
    if (truncated) {
      const all = filesOnly ? `${files} files` : `${total} matches in ${files} files`;
      notices.push(
        `[The first ${lines.length} of ${all}. Narrow the pattern, path or glob${around ? ', or ask for less context' : ''}.]`,
      );
    }
    return {
      text: [...lines, ...notices].join('\n'),
      card: { kind: 'matches', pattern, count: total, files },
      truncated,
    };
  },
});

export const listPaths = defineUserOperation({
  name: 'list_paths',
  description: "List every file of a chat's working folder, or of all its folders if it has none.",
  input: z.object({}),
  risk: 'read',
  needs: ['search'],
  async run(_input, { workspace: open, searcher, signal }) {
    const workspace = await open();
    const files = await searcher.findFiles(
      workspace.chatId,
      { root: workspace.workingDirectory ?? '/' },
      signal,
    );
    return files.map((file) => workspace.show(file));
  },
});
