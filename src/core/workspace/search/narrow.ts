import escapeRegExp from 'escape-string-regexp';
import type { FileGroups } from '@/base/entries';
import { childOf } from '@/base/paths';
import type { Workspace } from '@/core/workspace/workspace';
import type { FileIndex, Listed } from './file-index';
import type { Source } from './held-texts';
import { studyPattern } from './pattern';
import type { Narrowing } from './search';
import { mayHold } from './trigrams';

/** A held text has other line ends than its file, and no BOM. */
const MAY_DIFFER = /[\r\n\uFEFF]/;

async function listGroups(workspace: Workspace, files: FileGroups): Promise<Listed> {
  const groups = files.map(async ([directory, names]): Promise<Source[]> => {
    const entries = (await workspace.openTrue(directory, { recalled: true })) ?? [];
    const contents = new Map(entries.map((one) => [one.name, one.kind === 'file' ? one.content : undefined]));
    return names.split('/').map((name) => ({ path: childOf(directory, name), content: contents.get(name) }));
  });
  return { sources: (await Promise.all(groups)).flat(), hidden: 0 };
}

/**
 * For `grep -r` and `rg`, which do the matching themselves: rules out the files that lack a text which every match
 * holds. Any file of which that is not certain stays in. Null if the expression has no such text.
 */
export async function narrow(
  index: FileIndex,
  opening: Promise<Workspace> | Workspace,
  { files, source, flags }: Narrowing,
): Promise<string[] | null> {
  const [workspace, secrets] = await Promise.all([opening, index.secrets()]);
  const expression = new RegExp(source, flags);
  const required = studyPattern(expression).required.filter(
    (choice) => !choice.some((one) => MAY_DIFFER.test(one)),
  );
  const [root] = files[0] ?? [];
  if (required.length === 0 || root === undefined) return null;
  const tests = required.map(
    (choice) => new RegExp(choice.map(escapeRegExp).join('|'), expression.ignoreCase ? 'i' : ''),
  );
  const passes = mayHold(required);
  const listing = { key: JSON.stringify(files), root, list: () => listGroups(workspace, files) };
  const { sources: all } = await index.sourcesOf(workspace, listing, secrets);

  const kept: string[] = [];
  const wanted = all.filter((one) => {
    const { path, content, held } = index.refresh(one);
    if (!content || (held?.trigrams && !held.isPlain)) return void kept.push(path);
    return !held?.trigrams || passes(held.trigrams);
  });
  await index.scan(workspace, { all, wanted, secrets }, ({ path, held, isPlain = held?.isPlain }, text) => {
    if (text === null || !isPlain || tests.every((test) => test.test(text))) kept.push(path);
  });
  return kept;
}
