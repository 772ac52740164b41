import { childOf } from '@/base/paths';
import { ignoredAmong } from '@/core/workspace/search/walk';
import type { Workspace } from '@/core/workspace/workspace';

const MAX_DEPTH = 3;
const MAX_DIRECTORIES = 60;
const MAX_PAGES = 30;

/** The nearest first, and of those `index.html`. */
export async function pagesOf(workspace: Workspace): Promise<string[]> {
  const pages: string[] = [];
  let level = workspace.workingDirectory ? [workspace.workingDirectory] : [];
  for (let depth = 0; depth < MAX_DEPTH && pages.length < MAX_PAGES; depth++) {
    const lists = level
      .slice(0, MAX_DIRECTORIES)
      .map(async (directory) =>
        ((await workspace.list(directory)) ?? [])
          .filter(({ name, kind }) =>
            kind === 'file' ? /\.html?$/i.test(name) : !/^(\.|node_modules$)/.test(name),
          )
          .map(({ name, kind }) => ({ path: childOf(directory, name), kind })),
      );
    const entries = (await Promise.all(lists)).flat();
    const ignored = await ignoredAmong(workspace, entries);
    const [files = [], directories = []] = ['file', 'directory'].map((wanted) =>
      entries
        .filter(({ path, kind }) => kind === wanted && !ignored.has(path))
        .map(({ path }) => path)
        .sort(),
    );
    pages.push(
      ...files.sort((a, b) => Number(b.endsWith('/index.html')) - Number(a.endsWith('/index.html'))),
    );
    level = directories;
  }
  return pages.slice(0, MAX_PAGES);
}
