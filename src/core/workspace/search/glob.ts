import picomatch from 'picomatch';
import { baseName, relativeTo } from '@/base/paths';

const escaped = (text: string): string => text.replace(/(?<!\\)[()[\]{}]/g, '\\$&');

/** Round brackets are a pattern only as in `@(a|b)` or `(a|b)`. Around a plain name, as in `(shop)`, they are its own. */
function withPlainBrackets(part: string): string {
  return part.replace(/(?<![\\@!+*?])\([^()|]*\)|\[{1,2}\.\.\.[^[\]]*\]{1,2}/g, escaped);
}

/**
 * The files below `root` that a glob names. Web frameworks put brackets into names, such as `(shop)` and
 * `[[...rest]]`, so a part of the glob that is the very name of a file or directory stands for that alone.
 */
export function filterByGlob(files: string[], root: string, glob: string): string[] {
  // As in ripgrep, a glob without a slash is about the name alone. An accent can be stored as one character or two.
  const names = files.map((path) =>
    (glob.includes('/') ? relativeTo(root, path) : baseName(path)).normalize(),
  );
  const exists = (part: string): boolean =>
    /[([{]/.test(part) && names.some((name) => `/${name}/`.includes(`/${part}/`));
  const parts = glob.normalize().split('/');
  const matches = picomatch(
    parts.map((part) => (exists(part) ? escaped(part) : withPlainBrackets(part))).join('/'),
    { dot: true },
  );
  return files.filter((_, index) => matches(names[index] ?? ''));
}
