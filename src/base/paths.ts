import { DeskhandError } from './errors';

const MAX_PATH_LENGTH = 1024;

/** `/mount/a/b` as `['mount', 'a', 'b']`. */
export function segmentsOf(path: string): string[] {
  return path.split('/').filter(Boolean);
}

export function mountOf(path: string): string {
  return segmentsOf(path)[0] ?? '';
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

export function parentOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/')) || '/';
}

/** The directories between a path and its mount, nearest first. */
export function ancestorsOf(path: string): string[] {
  const above: string[] = [];
  for (let parent = parentOf(path); parentOf(parent) !== '/'; parent = parentOf(parent)) above.push(parent);
  return above;
}

/** The same path in the folder that is mounted as `name`. */
export function underMount(name: string, path: string): string {
  return `/${[name, ...segmentsOf(path).slice(1)].join('/')}`;
}

export function childOf(directory: string, name: string): string {
  return directory === '/' ? `/${name}` : `${directory}/${name}`;
}

export function isInside(path: string, directory: string): boolean {
  return path.startsWith(childOf(directory, ''));
}

/** `path` as seen from `directory`, or whole if it lies elsewhere. */
export function relativeTo(directory: string | null, path: string): string {
  if (path === directory) return '.';
  return directory !== null && isInside(path, directory) ? path.slice(childOf(directory, '').length) : path;
}

/** Turns a path as a model or a user writes it into `/mount/a/b`. `..` never leaves the mount. */
export function resolvePath(input: string, workingDirectory: string | null): string {
  if (input.length > MAX_PATH_LENGTH || /\p{Cc}/u.test(input)) {
    throw new DeskhandError(
      'bad_path',
      `A path has at most ${MAX_PATH_LENGTH} characters, and no control characters.`,
    );
  }
  const written = input
    .replaceAll('\\', '/')
    // An operating system's own path names no mount, so it is treated like any other outside the grants.
    .replace(/^(?:~(?=\/|$)|[a-z]:(?=\/)|file:\/\/)/i, '/');
  const absolute = written.startsWith('/');
  if (!absolute && workingDirectory === null) {
    throw new DeskhandError('needs_folder', 'This chat has no working folder.', { path: input, write: 0 });
  }
  const segments = absolute ? [] : segmentsOf(workingDirectory ?? '');
  for (const segment of segmentsOf(written)) {
    if (segment === '..') {
      if (segments.length <= 1) {
        throw new DeskhandError(
          'path_escape',
          `Refused: "${input}" leaves its folder. Name another granted folder as /<name>/….`,
          { path: input },
        );
      }
      segments.pop();
    } else if (segment !== '.') segments.push(segment);
  }
  return `/${segments.join('/')}`;
}
