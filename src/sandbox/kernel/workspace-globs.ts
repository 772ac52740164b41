import picomatch from 'picomatch';
import type { DirectoryEntry } from '@/base/entries';
import { childOf, relativeTo } from '@/base/paths';
import { wholePath } from './paths';

/** `workspaces` in a package.json, or a whole pnpm-workspace.yaml. */
export type Workspaces = string[] | { packages?: string[] };

const MAX_DEPTH = 5;

export function patternsOf(workspaces: Workspaces = []): string[] {
  return Array.isArray(workspaces) ? workspaces : (workspaces.packages ?? []);
}

export async function directoriesMatching(
  list: (directory: string) => Promise<DirectoryEntry[]>,
  root: string,
  patterns: string[],
): Promise<string[]> {
  const globs = patterns.map((glob) => glob.replace(/^(!?)\.\//, '$1').replace(/\/$/, ''));
  const ignore = globs.filter((glob) => glob.startsWith('!')).map((glob) => glob.slice(1));
  async function below(directory: string, depth: number): Promise<string[]> {
    const entries = depth > 0 ? await list(directory) : [];
    const inner = entries.filter(
      ({ name, kind }) => kind === 'directory' && !/^(\.|node_modules$)/.test(name),
    );
    return [
      directory,
      ...(await Promise.all(inner.map(({ name }) => below(childOf(directory, name), depth - 1)))).flat(),
    ];
  }
  const found = globs
    .filter((glob) => !glob.startsWith('!'))
    .map(async (glob) => {
      const { base, glob: rest } = picomatch.scan(glob);
      const depth = rest.includes('**') ? MAX_DEPTH : rest ? rest.split('/').length : 0;
      const matches = picomatch(glob, { ignore });
      return (await below(wholePath(root, base), depth)).filter((path) => matches(relativeTo(root, path)));
    });
  return (await Promise.all(found)).flat();
}
