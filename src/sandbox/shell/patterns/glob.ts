import type { Calls } from '@/sandbox/kernel/calls';
import { wholePath } from '@/sandbox/kernel/paths';
import { compareText } from '@/sandbox/shell/io/text';
import { bracketOf, literal, plainEscape } from './regex';

/** In a glob, a backslash makes the next character stand for itself. */
export function globLiteral(text: string): string {
  return text.replace(/[\\*?[\]()|!@+^-]/g, '\\$&');
}

export function isGlob(glob: string): boolean {
  return /[*?]|\[.+\]|[@+!]\(/s.test(glob.replace(/\\./gs, '_'));
}

/** The alternatives of the `(…)` at the start of `rest`, and its length. */
function alternativesOf(rest: string): [string[], number] | null {
  const alternatives: string[] = [];
  for (let at = 0, depth = 0, start = 1; at < rest.length; at++) {
    if (rest[at] === '\\') at++;
    else if (rest[at] === '(') depth++;
    else if (rest[at] === ')' && --depth === 0) return [[...alternatives, rest.slice(start, at)], at + 1];
    else if (rest[at] === '|' && depth === 1) start = (alternatives.push(rest.slice(start, at)), at + 1);
  }
  return null;
}

export function globSource(glob: string): string {
  let source = '';
  for (let at = 0; at < glob.length;) {
    const rest = glob.slice(at);
    const token = /^(\*+(?!\()|\\?[^])/u.exec(rest)?.[0] ?? '';
    const group = /^[?*+@!]\(/.test(rest) ? alternativesOf(rest.slice(1)) : null;
    const bracket = token === '[' ? bracketOf(rest.replace(/^\[!/, '[^'), plainEscape) : null;
    if (group) {
      const any = `(?:${group[0].map(globSource).join('|')})`;
      if (token === '!') source += `(?!${any}${globSource(rest.slice(group[1] + 1))}$)[^]*`;
      else source += any + token.replace('@', '');
    } else if (bracket) source += bracket[0];
    else
      source += token[0] === '*' ? '[^]*' : token === '?' ? '[^]' : literal(token.replace(/^\\(?=[^])/, ''));
    at += group ? group[1] + 1 : (bracket?.[1] ?? token.length);
  }
  return source;
}

export function globTest(glob: string, ignoreCase = false): (text: string) => boolean {
  try {
    const expression = new RegExp(`^(?:${globSource(glob)})$`, ignoreCase ? 'iu' : 'u');
    return (text) => expression.test(text);
  } catch {
    // A range that runs backwards matches nothing.
    return () => false;
  }
}

/** The paths that match, spelled as the glob spells them. `options` are those of `shopt`. */
export async function expandGlob(
  kernel: Calls,
  directory: string,
  glob: string,
  options: Set<string>,
): Promise<string[]> {
  async function below(prefix: string, [segment, ...rest]: string[]): Promise<string[]> {
    if (segment === undefined) return [prefix];
    const slash = rest.length > 0 ? '/' : '';
    if (!isGlob(segment)) {
      const path = prefix + segment.replace(/\\(.)/gs, '$1');
      const found = path === '' ? rest.length > 0 : await kernel.find(wholePath(directory, path));
      return found && (found === true || !slash || found.kind === 'directory')
        ? below(path + slash, rest)
        : [];
    }
    const entries = ((await kernel.list(wholePath(directory, prefix))) ?? []).filter(
      ({ name, kind }) =>
        (name[0] !== '.' || /^\\?\./.test(segment) || options.has('dotglob')) &&
        (!slash || kind === 'directory'),
    );
    const matches = globTest(segment.normalize(), options.has('nocaseglob'));
    const isDeep = segment === '**' && options.has('globstar');
    const found = entries.map(async ({ name, kind, link }) => {
      if (!isDeep) return matches(name.normalize()) ? below(prefix + name + slash, rest) : [];
      const deeper =
        kind === 'directory' && !link ? await below(`${prefix}${name}/`, [segment, ...rest]) : [];
      return slash ? deeper : [prefix + name, ...deeper.filter((path) => !path.endsWith('/'))];
    });
    const here = isDeep ? await below(prefix, slash ? rest : ['']) : [];
    return [...here, ...(await Promise.all(found)).flat()];
  }
  return (await below('', glob.split('/'))).sort(compareText);
}
