/** A file is three words, such as `a b c`, each of which is a hunk of its own in the real file. */
export type Entry = string | undefined;
export type Tree = Map<string, string>;

export const DIR = '/';

export const isText = (entry: Entry): entry is string => entry !== undefined && entry !== DIR;
export const wordsOf = (entry: Entry) => entry?.split(' ') ?? [];
export const withWord = (entry: Entry, at: number, word = '') => wordsOf(entry).with(at, word).join(' ');

/** A text whose words are far enough apart to be a hunk each. */
export const spaced = (...words: string[]) =>
  words.map((word, at) => `${word}\n${'abcdefgh'.replace(/./g, `${at}$&\n`)}`).join('');

export const textOf = (entry: Entry) => spaced(...wordsOf(entry));

export const isBelow = (path: string, directory: string) => path.startsWith(`${directory}/`);
export const isWithin = (path: string, root: string) => path === root || isBelow(path, root);
export const isGit = (path: string) => path.split('/').includes('.git');

/** Nearest first. */
export const parentsOf = (path: string) =>
  [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index)).reverse();

export const holdsSomething = (tree: Tree, directory: string) =>
  [...tree.keys()].some((path) => isBelow(path, directory));

export function put(tree: Tree, path: string, entry: Entry) {
  if (entry === undefined) tree.delete(path);
  else tree.set(path, entry);
}

export const COLLIDES = 'collides';

/** `entry` with the change from `from` to `to`. With `force`, that change wins a word that both have changed. */
export function carry(entry: Entry, from: Entry, to: Entry, force = false): Entry {
  if (entry === from || entry === to) return to;
  if (from === to) return entry;
  if (![entry, from, to].every(isText)) return force ? entry : COLLIDES;
  const words = wordsOf(entry).map((word, at) => {
    const [old, next] = [wordsOf(from)[at], wordsOf(to)[at]];
    return old === next ? word : force || word === old || word === next ? next : COLLIDES;
  });
  return words.includes(COLLIDES) ? COLLIDES : words.join(' ');
}

/** In the shape of `TestFolder.tree`. */
export const filesOf = (tree: Tree) =>
  Object.fromEntries(
    [...tree].map(([path, entry]) => (entry === DIR ? [`${path}/`, ''] : [path, textOf(entry)])),
  );
