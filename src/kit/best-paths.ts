import { baseName } from '@/base/paths';

/** The paths that have every word. A match in the file's name comes first, and then the shorter path. */
export function bestPaths(paths: string[], query: string, limit: number): string[] {
  const words = query.trim().toLowerCase().split(/\s+/);
  const last = words.at(-1) ?? '';
  function rank(path: string): number {
    const name = baseName(path.toLowerCase());
    return (name.startsWith(last) ? 0 : name.includes(last) ? 1000 : 2000) + path.length;
  }
  return paths
    .filter((path) => words.every((word) => path.toLowerCase().includes(word)))
    .map((path) => ({ path, rank: rank(path) }))
    .sort((a, b) => a.rank - b.rank)
    .slice(0, limit)
    .map(({ path }) => path);
}
