import ignore, { type Ignore } from 'ignore';
import type { DirectoryEntry } from '@/base/entries';
import { hasCode } from '@/base/errors';
import { childOf, parentOf, relativeTo, segmentsOf } from '@/base/paths';
import { decodeText } from '@/base/text';
import { isInGitDirectory } from '@/core/workspace/guards';
import type { FileSource } from '@/core/workspace/workspace';

/** The rules of one .gitignore, and the directory that they are relative to. */
interface IgnoreFile {
  directory: string;
  rules: Ignore;
}

async function withIgnoreFile(
  workspace: Pick<FileSource, 'read'>,
  above: IgnoreFile[],
  directory: string,
): Promise<IgnoreFile[]> {
  const bytes = await workspace.read(childOf(directory, '.gitignore')).catch((error: unknown) => {
    if (hasCode(error, 'secret_file')) return null;
    throw error;
  });
  if (!bytes) return above;
  const rules = ignore({ ignorecase: false, allowRelativePaths: true }).add(decodeText(bytes));
  return [{ directory, rules }, ...above];
}

/** As in git, the nearest file that has a rule for the path decides. */
function isIgnored(files: IgnoreFile[], path: string, kind: DirectoryEntry['kind']): boolean {
  for (const { directory, rules } of files) {
    const { ignored, unignored } = rules.test(
      relativeTo(directory, path) + (kind === 'directory' ? '/' : ''),
    );
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** The rules that reach `directory` from above. One that was asked for by name is entered even if ignored. */
async function inheritedRules(workspace: FileSource, directory: string): Promise<IgnoreFile[]> {
  let files: IgnoreFile[] = [];
  let above = '/';
  for (const name of segmentsOf(directory)) {
    if (above !== '/') files = await withIgnoreFile(workspace, files, above);
    above = childOf(above, name);
    if (isIgnored(files, above, 'directory')) files = [];
  }
  return files;
}

async function visit(
  workspace: FileSource,
  directory: string,
  inherited: IgnoreFile[],
): Promise<{ entries: DirectoryEntry[]; ignored: DirectoryEntry[]; files: IgnoreFile[] }> {
  const all = (await workspace.list(directory)) ?? [];
  const files = all.some(({ name }) => name === '.gitignore')
    ? await withIgnoreFile(workspace, inherited, directory)
    : inherited;
  const entries: DirectoryEntry[] = [];
  const ignored: DirectoryEntry[] = [];
  for (const entry of all) {
    if (isInGitDirectory(entry.name)) continue;
    (isIgnored(files, childOf(directory, entry.name), entry.kind) ? ignored : entries).push(entry);
  }
  return { entries, ignored, files };
}

/** One directory's entries, parted by .gitignore. */
export async function listVisible(
  workspace: FileSource,
  directory: string,
): Promise<{ entries: DirectoryEntry[]; ignored: DirectoryEntry[] }> {
  return visit(workspace, directory, await inheritedRules(workspace, directory));
}

/** The paths that git would ignore, for themselves or for a directory above them. They need not exist. */
export async function ignoredAmong(
  workspace: Pick<FileSource, 'read'>,
  entries: { path: string; kind: DirectoryEntry['kind'] }[],
): Promise<Set<string>> {
  /** By directory: the rules for its entries, or null if it is ignored as a whole. */
  const known = new Map<string, IgnoreFile[] | null>([['/', []]]);
  async function rulesIn(directory: string): Promise<IgnoreFile[] | null> {
    if (!known.has(directory)) {
      const above = await rulesIn(parentOf(directory));
      const isEntered = above && !isIgnored(above, directory, 'directory');
      known.set(directory, isEntered ? await withIgnoreFile(workspace, above, directory) : null);
    }
    return known.get(directory) ?? null;
  }
  const ignored = new Set<string>();
  for (const { path, kind } of entries) {
    const rules = await rulesIn(parentOf(path));
    if (!rules || isIgnored(rules, path, kind)) ignored.add(path);
  }
  return ignored;
}

/** Every file below `root`, in name order. Ignored directories are never entered. */
export async function walkFiles(
  workspace: FileSource,
  root: string,
  { includeIgnored = false } = {},
): Promise<string[]> {
  async function walk(directory: string, inherited: IgnoreFile[]): Promise<string[]> {
    const { entries, ignored, files } = await visit(workspace, directory, inherited);
    const found = await Promise.all(
      (includeIgnored ? [...entries, ...ignored] : entries).map(async ({ name, kind }) =>
        kind === 'file' ? [childOf(directory, name)] : walk(childOf(directory, name), files),
      ),
    );
    return found.flat();
  }
  return walk(root, await inheritedRules(workspace, root));
}
