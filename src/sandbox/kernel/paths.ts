import { segmentsOf } from '@/base/paths';

/** As a kernel resolves it: `..` stops at the root, where only the granted folders are. */
export function wholePath(directory: string, path: string): string {
  const segments: string[] = [];
  for (const segment of segmentsOf(path.startsWith('/') ? path : `${directory}/${path}`)) {
    if (segment === '..') segments.pop();
    else if (segment !== '.') segments.push(segment);
  }
  return `/${segments.join('/')}`;
}

/** The directory and those above it, nearest first, without the root. */
export function upwardFrom(directory: string): string[] {
  return segmentsOf(directory).map((_, at, all) => `/${all.slice(0, all.length - at).join('/')}`);
}
