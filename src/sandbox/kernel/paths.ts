import { isInside, segmentsOf } from '@/base/paths';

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

export const isAtOrBelow = (path: string, directory: string): boolean => isInside(`${path}/`, directory);

/** An installed package's directory, or anything in it. A cache in `node_modules` starts with a dot, and is neither. */
export const isInPackage = (path: string): boolean =>
  /\/node_modules\/(@[^/]+\/)?[^/.@]|\/site-packages(\/|$)/.test(path) &&
  !/\/node_modules\/\.(?!pnpm\/)/.test(path);
